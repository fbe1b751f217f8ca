import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["statecast-source"] } },
  test: {
    // A browser that renders in software takes every core, and a busy machine makes it slow.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
