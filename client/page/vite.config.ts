import license from "rollup-plugin-license";
import { defaultClientConditions, defineConfig } from "vite";

/** `npm run dev` serves the page from its sources, and passes the rest to a running server. */
const server = "http://127.0.0.1:7777";

export default defineConfig({
  // A proxy may serve the page under any path.
  base: "./",
  resolve: { conditions: ["statecast-source", ...defaultClientConditions] },
  server: {
    proxy: {
      "/play": { target: server, ws: true },
      "/join": server,
      "/rooms": server,
      "/models": server,
      "/assets": server,
      "/admin": { target: server },
    },
  },
  build: {
    target: "es2022",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    // Names without hashes spare CMake from configuring again after each build.
    rollupOptions: {
      // The server hands out other people's code with the page, so it serves their notices too.
      plugins: [license({ thirdParty: { output: { file: "dist/licences.txt" } } })],
      onwarn(warning, warn) {
        // React Flow's "use client" is for frameworks that render on a server.
        if (warning.code !== "MODULE_LEVEL_DIRECTIVE") warn(warning);
      },
      output: {
        entryFileNames: "page.js",
        chunkFileNames: "[name].js",
        assetFileNames: "[name][extname]",
      },
    },
  },
});
