import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["testdata"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      // The page's policy must allow these, or an old Chrome could not compile the engine.
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      // Names are users' text, so nothing may be parsed as HTML.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["page/lib/engine-worker.js"], languageOptions: { globals: { Go: "readonly", tractorAnswer: "readonly" } } },
];
