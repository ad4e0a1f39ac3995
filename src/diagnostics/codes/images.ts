export const IMAGES_CODES = {} as const;
