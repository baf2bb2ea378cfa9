import { defineConfig } from "vite";

export default defineConfig({
  // The built site works from any folder of any static host.
  base: "./",
  worker: { format: "es" },
  // Vite does not look inside a worker for dependencies, and finding one late would reload the page.
  optimizeDeps: { entries: ["index.html", "src/work/worker.ts"] },
  build: { chunkSizeWarningLimit: 1500 },
});
