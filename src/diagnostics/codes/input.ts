export const INPUT_CODES = {} as const;
