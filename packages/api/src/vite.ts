export { default, type PluginOptions } from "@nanoshade/vite-plugin";
