import { availableParallelism } from "node:os";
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
    // Loading src/ anew for each file would cost more than the tests. So a test restores whatever it changes.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // The default leaves a core idle, which of two is half.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Node reads these certificates at every start, and no test here makes a connection.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
});
