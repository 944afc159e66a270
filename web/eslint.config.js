import js from "@eslint/js";
import globals from "globals";

/**
 * src/tools/pages.rs joins the modules of drawing/ and pages/ into one script by dropping each line that starts with
 * "import". The rest of an import that Prettier has wrapped would be left behind as a syntax error.
 * @type {import("eslint").Rule.RuleModule}
 */
const singleLineImports = {
  create: (context) => ({
    ImportDeclaration(node) {
      if (node.loc?.start.line !== node.loc?.end.line) {
        context.report({ node, message: "Split this import, so that each part fits on one line." });
      }
    },
  }),
};

export default [
  js.configs.recommended,
  { files: ["engine/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["{board,drawing,pages,site}/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["site/service-worker/*.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["{drawing,pages}/*.js"],
    plugins: { local: { rules: { "single-line-imports": singleLineImports } } },
    rules: { "local/single-line-imports": "error" },
  },
];
