// web/site.sh writes build.js.

/** Names this build of the site, and the folder of its code. */
export const VERSION: string;

/** The module and the data files by name. Each is compressed with gzip, and has a path from the site's root. */
export const PACKED_FILES: Record<string, { path: string; size: number }>;
