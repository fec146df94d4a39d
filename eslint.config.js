import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist", "fuzz", "mutants.out*"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "scripts/**", "bench/**", "*.js"], languageOptions: { globals: globals.node } },
  { files: ["assets/loader.js"], languageOptions: { globals: { __wbg_init: "readonly" } } },
];
