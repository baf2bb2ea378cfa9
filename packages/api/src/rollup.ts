export { type PluginOptions, rollupPlugin as default } from "@nanoshade/plugin";
