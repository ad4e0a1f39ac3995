export const BOOTSTRAP_CODES = {} as const;
