import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^receipt-bench\/checker$/, replacement: source("kit.ts") },
      { find: /^receipt-bench\/model$/, replacement: source("model/index.ts") },
      { find: /^receipt-bench$/, replacement: source("index.ts") },
    ],
  },
  // The limits only catch hangs: speed is measured by `npm run bench`, never here.
  // Most tests wait on a child process, so no core is kept spare.
  test: { include: ["test/**/*.test.ts"], maxWorkers: "100%", testTimeout: 180_000, hookTimeout: 180_000 },
});
