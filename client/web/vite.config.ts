import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const licence = readFileSync(new URL("../node_modules/fflate/LICENSE", import.meta.url), "utf8");

// The package's JavaScript. It imports only three.js, so that a page can load it as it is.
export default defineConfig({
  build: {
    target: "es2022",
    minify: false,
    lib: {
      entry: {
        index: "src/index.ts",
        "three/index": "src/three/index.ts",
        "phaser/index": "src/phaser/index.ts",
      },
      formats: ["es"],
    },
    rollupOptions: {
      external: ["three"],
      output: {
        // What the adapters share with the main entry stays in it, so that it is one file.
        manualChunks: { index: ["src/index.ts"] },
        banner: ({ name }) => (name === "index" ? `/*! Includes fflate.\n\n${licence}*/` : ""),
      },
    },
  },
});
