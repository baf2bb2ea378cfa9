import { type Annotation, defineAnnotation } from "@nanoshade/ir";

/** Marks a module that follows Vulkan's memory model, where each access says how it is shared. */
export const vulkanMemoryModel: Annotation<true> = defineAnnotation("vulkan-memory-model");
