// web/build.sh writes data.js. It spells out each file's address, so that a bundler can find the file and copy it.

export const DATA_FILES: Record<string, URL>;
