import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "generated"] },
  {
    files: ["**/*.ts"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["test/**/*.ts"], extends: [typescript.configs.disableTypeChecked], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
);
