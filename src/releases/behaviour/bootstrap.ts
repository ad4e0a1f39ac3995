import type { Timeline } from "../timeline";

export const BOOTSTRAP: Timeline<object> = { oldest: {}, changes: [] };
