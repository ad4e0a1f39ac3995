import type { Timeline } from "../timeline";

export const NODES: Timeline<object> = { oldest: {}, changes: [] };
