export { esbuildPlugin as default, type PluginOptions } from "@nanoshade/plugin";
