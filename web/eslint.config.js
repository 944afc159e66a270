import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["engine/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["{board,drawing,pages}/*.js"], languageOptions: { globals: globals.browser } },
];
