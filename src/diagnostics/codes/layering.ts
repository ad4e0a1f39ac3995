export const LAYERING_CODES = {} as const;
