export const environment = (name: string): string => process.env[name] ?? '';
