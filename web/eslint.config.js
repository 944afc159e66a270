import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["engine/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["pages/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
