import type { Timeline } from "../timeline";

export const TEMPLATES: Timeline<object> = { oldest: {}, changes: [] };
