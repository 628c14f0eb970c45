import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let any host serve the studio from any sub-path.
  base: "./",
  worker: { format: "es" },
  build: { target: "es2022", chunkSizeWarningLimit: 800, reportCompressedSize: false },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
