export const KUBELET_CODES = {} as const;
