import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

const TOO_NEW = "Chromium 87 or iOS 15 lacks it.";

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
    // The pages' scripts reach old browsers as they are written.
    files: ["dashboard/**"],
    languageOptions: { ecmaVersion: 2021 },
    rules: {
      "no-restricted-globals": [
        "error",
        { name: "structuredClone", message: TOO_NEW },
        { name: "TextDecoderStream", message: TOO_NEW },
      ],
      "no-restricted-properties": [
        "error",
        { property: "at", message: TOO_NEW },
        { object: "AbortSignal", property: "timeout", message: TOO_NEW },
        { object: "crypto", property: "randomUUID", message: TOO_NEW },
      ],
    },
  },
];
