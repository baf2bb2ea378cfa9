import nanoshade from "nanoshade/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [nanoshade()],
  build: { lib: { entry: "app.ts", formats: ["es"], fileName: "app" } },
});
