import type { Timeline } from "../timeline";

export const SERVER: Timeline<object> = { oldest: {}, changes: [] };
