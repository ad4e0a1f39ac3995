import { delimiter, join } from "node:path";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.mts";

/** Where install-components puts what Debian lacks. Debian's servers are in /usr/sbin, which a user's PATH lacks. */
const components = process.env.MCO_RENDER_COMPONENTS || "/var/cache/mco-render-e2e";
const PATH = [join(components, "bin"), process.env.PATH, "/usr/sbin"].join(delimiter);

export default defineConfig({
  plugins: base.plugins,
  test: {
    include: ["test/e2e/**/*.test.ts"],
    env: { PATH, MCO_RENDER_TEST_PROCESSES: "1" },
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
