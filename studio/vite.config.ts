import { defineConfig } from "vite";

import { presets } from "./presets";

export default defineConfig({
  // Relative addresses let any host serve the studio from any sub-path.
  base: "./",
  plugins: [presets()],
  worker: { format: "es" },
  build: { target: "es2022", chunkSizeWarningLimit: 800, reportCompressedSize: false },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
