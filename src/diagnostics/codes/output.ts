export const OUTPUT_CODES = {} as const;
