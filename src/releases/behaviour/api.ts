import type { Timeline } from "../timeline";

export const API: Timeline<object> = { oldest: {}, changes: [] };
