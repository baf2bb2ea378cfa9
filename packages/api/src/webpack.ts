export { type PluginOptions, webpackPlugin as default } from "@nanoshade/plugin";
