import { defineConfig } from "vite";

// Node cannot import the generated code as it is, since flatc leaves out the files' extensions.
export default defineConfig({
  build: {
    target: "es2022",
    minify: false,
    lib: { entry: { index: "src/index.ts", "three/index": "src/three/index.ts" }, formats: ["es"] },
    rollupOptions: { external: ["flatbuffers", "three"] },
  },
});
