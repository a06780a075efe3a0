// Run from the root of the repository, which the paths below start from.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/trace/page/*.js"], languageOptions: { globals: globals.browser } },
  // The tests run in Node.js, and hand some functions to the browser.
  { files: ["tests/page/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["tests/wasm/*.mjs"], languageOptions: { globals: globals.node } },
];
