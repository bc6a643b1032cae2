import typescript from "typescript-eslint";

export default typescript.config(typescript.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    eqeqeq: "error",
    // Lumino's signals take a method and its object apart.
    "@typescript-eslint/unbound-method": "off",
  },
});
