import type { Timeline } from "../timeline";

export const BUILT_IN: Timeline<object> = { oldest: {}, changes: [] };
