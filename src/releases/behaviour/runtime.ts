import type { Timeline } from "../timeline";

export const RUNTIME: Timeline<object> = { oldest: {}, changes: [] };
