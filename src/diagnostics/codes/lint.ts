export const LINT_CODES = {} as const;
