import { defineConfig } from "vite";

import { presets } from "./presets.ts";

export default defineConfig({
  // Relative addresses let any host serve the studio from any sub-path.
  base: "./",
  plugins: [presets()],
  worker: { format: "es" },
  build: {
    target: "es2022",
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
