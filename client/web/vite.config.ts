import { defineConfig } from "vite";

// The package's JavaScript. Its types come from tsconfig.types.json, and resolve under `nodenext`
// because the script `add-extensions` gives imports the ".js" that flatc leaves out.
export default defineConfig({
  build: {
    target: "es2022",
    minify: false,
    lib: { entry: { index: "src/index.ts", "three/index": "src/three/index.ts" }, formats: ["es"] },
    rollupOptions: { external: ["flatbuffers", "three"] },
  },
});
