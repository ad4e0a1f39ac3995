export const TEMPLATES_CODES = {} as const;
