import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", ".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }],
      "no-restricted-properties": ["error", { property: "innerHTML", message: "Users' text must stay text." }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
