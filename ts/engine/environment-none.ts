// For browsers, and for Deno, where reading a variable would need a permission.
export const environment = (_name: string): string => '';
