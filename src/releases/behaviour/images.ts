import type { Timeline } from "../timeline";

export const IMAGES: Timeline<object> = { oldest: {}, changes: [] };
