import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    plugins: { "import-x": importX },
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // tsc cannot see these faults in an import from an unchecked script.
      "import-x/default": "error",
      "import-x/named": "error",
      "import-x/no-unresolved": ["error", { ignore: ["^[^.]"] }],
    },
  },
  {
    // Its imports resolve once its test has put it among the phone's scripts.
    files: ["tests/example_game/**"],
    rules: { "import-x/no-unresolved": "off" },
  },
  {
    // It speaks to browsers that can read nothing newer.
    files: ["**/too_old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
