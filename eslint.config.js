import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", ".tools/", "wasm_exec.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Go: "readonly", thalweg: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", curly: "error" },
  },
];
