import type { Timeline } from "../timeline";

export const LAYERING: Timeline<object> = { oldest: {}, changes: [] };
