// web/site.sh defines these in front of main.js.

declare const VERSION: typeof import("../build.js").VERSION;
declare const PACKED_FILES: typeof import("../build.js").PACKED_FILES;
/** The value of `integrity` for each of the page's files, by its path from the site's root. */
declare const CODE_FILES: Record<string, string>;
