import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** The folders of `src/`, lowest first. Each may import only from those before it. */
const LAYERS = ["formats", "model", "releases", "load", "engine", "views", "host", "library", "cli"];

const DISK_AND_PROGRAMS = {
  regex: "^((node:)?(fs|child_process)|fs-extra)(/|$)",
  message: "Only src/host touches the disk or starts a program.",
};

function restrictionsOn(layer, index) {
  const later = LAYERS.slice(index + 1);
  const oneWay = {
    regex: `^(\\.\\./)+(${later.join("|")})(/|$)`,
    message: `src/${layer} may import only from earlier layers; see LAYERS in eslint.config.mjs.`,
  };
  return [...(later.length > 0 ? [oneWay] : []), ...(layer === "host" ? [] : [DISK_AND_PROGRAMS])];
}

const importRules = LAYERS.map((layer, index) => {
  const patterns = restrictionsOn(layer, index);
  // The first rule does not see `import()`.
  const onUse = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll("/", "\\x2f")}/]`,
    message,
  }));
  return {
    files: [`src/${layer}/**/*.{ts,mts}`],
    rules: { "no-restricted-imports": ["error", { patterns }], "no-restricted-syntax": ["error", ...onUse] },
  };
});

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
  importRules,
);
