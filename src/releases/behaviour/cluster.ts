import type { Timeline } from "../timeline";

export const CLUSTER: Timeline<object> = { oldest: {}, changes: [] };
