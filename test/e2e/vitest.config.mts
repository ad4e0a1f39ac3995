import { defineConfig } from "vitest/config";
import base from "../../vitest.config.mts";

export default defineConfig({
  plugins: base.plugins,
  test: { include: ["test/e2e/**/*.test.ts"], fileParallelism: false, testTimeout: 180_000, hookTimeout: 180_000 },
});
