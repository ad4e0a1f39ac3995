import type { Timeline } from "../timeline";

export const KUBELET: Timeline<object> = { oldest: {}, changes: [] };
