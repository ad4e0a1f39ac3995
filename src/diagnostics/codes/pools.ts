export const POOLS_CODES = {} as const;
