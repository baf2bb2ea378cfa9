import nanoshade from "nanoshade/vite";

export default { plugins: [nanoshade({ declarations: true })], base: "./", build: { outDir: "dist/vite" } };
