import { defineConfig } from "vitest/config";
import { EMBEDDED } from "./scripts/embedded.mts";

export default defineConfig({
  plugins: [
    {
      name: "embedded",
      resolveId: (id) => (id in EMBEDDED ? id : undefined),
      load: (id) => EMBEDDED[id]?.(),
    },
  ],
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/e2e/**"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 60_000,
  },
});
