import koffi, { type LibraryHandle } from "koffi";
import { lavapipeManifest, oracleLibrary } from "./oracles.ts";

/**
 * Loads the Vulkan loader, with lavapipe as its only driver. While the handle is held, Dawn's own request for the
 * loader finds this one, so no library path needs setting. `TEST_VULKAN_DRIVER` names another driver's manifest.
 */
export function loadLavapipe(manifest = process.env.TEST_VULKAN_DRIVER ?? lavapipeManifest()): LibraryHandle {
  process.env.VK_DRIVER_FILES = manifest;
  return koffi.load(oracleLibrary("vulkan"));
}
