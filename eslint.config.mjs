import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** The folders of `src/`, lowest first. Each may import only from those before it. */
const LAYERS = ["formats", "model", "releases", "load", "engine", "views", "host", "library", "cli"];

const oneWayImports = LAYERS.slice(0, -1).map((layer, index) => ({
  files: [`src/${layer}/**/*.{ts,mts}`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.slice(index + 1).join("|")})/`,
            message: `src/${layer} may import only from earlier layers; see LAYERS in eslint.config.mjs.`,
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["src/**/*.{ts,mts}", "scripts/**/*.{ts,mts}"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-non-null-assertion": "error",
    },
  },
  { files: ["test/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  {
    files: ["bin/*.js"],
    languageOptions: { sourceType: "commonjs", globals: { process: "readonly", __dirname: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  oneWayImports,
);
