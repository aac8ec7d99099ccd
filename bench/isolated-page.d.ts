export interface PageSetup {
  browserName: string;
  /** The path of the module to bundle. */
  entry: string;
  /** More files to serve, by URL path. */
  files?: Record<string, { type: string; body: string | Uint8Array }>;
}

export interface Page {
  version: string;
  /** Calls an export of the module. Arguments and result must be plain data. */
  call<T>(name: string, ...args: unknown[]): Promise<T>;
}

/** Opens the page, and closes the browser and the server when `use` ends. */
export function withIsolatedPage<T>(setup: PageSetup, use: (page: Page) => Promise<T>): Promise<T>;
