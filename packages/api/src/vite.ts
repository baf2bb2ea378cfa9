export { type PluginOptions, vitePlugin as default } from "@nanoshade/plugin";
