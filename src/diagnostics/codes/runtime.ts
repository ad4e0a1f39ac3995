export const RUNTIME_CODES = {} as const;
