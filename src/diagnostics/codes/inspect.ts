export const INSPECT_CODES = {} as const;
