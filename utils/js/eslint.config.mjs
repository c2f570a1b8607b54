import js from "@eslint/js";

export default [
  // It is older than these checks.
  { ignores: ["tools/hotlane/Report/page/page.js"] },
  js.configs.recommended,
  {
    // The page's scripts share one scope, which TypeScript knows and ESLint does not.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
