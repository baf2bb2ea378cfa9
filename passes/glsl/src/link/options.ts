import { type OptionRules, optionIs } from "@nanoshade/pipeline";

/** What a Shadertoy shader's inputs are. */
export interface ShadertoyOptions {
  /** The kind of texture at `iChannel0` and those after it. Each is "2d", unless given. */
  readonly channels?: readonly ("2d" | "3d" | "cube")[];
}

/** The options for how GLSL ES meets its host. Vulkan's GLSL says all this for itself. */
export interface InterfaceOptions {
  /**
   * With "texture", the default, the bottom row comes first, as in WebGL, so later passes read what they expect.
   * With "canvas", the top row comes first, so the picture is shown upright.
   */
  readonly drawsTo?: "texture" | "canvas";
  /** The group of every buffer, texture and sampler: 0, unless given. */
  readonly bindGroup?: number;
  /** Locations for attributes that have none, by name, as `bindAttribLocation` gives them. */
  readonly attributeLocations?: Readonly<Record<string, number>>;
  /** The fragment shader is Shadertoy's: it has `mainImage`, and declares none of its inputs. */
  readonly shadertoy?: boolean | ShadertoyOptions;
}

const { oneOf, index, record, where, fields } = optionIs;

const isChannelList = (value: unknown): boolean =>
  Array.isArray(value) && value.length <= 4 && value.every((kind) => ["2d", "3d", "cube"].includes(kind));

export const INTERFACE_OPTIONS: OptionRules<InterfaceOptions> = {
  drawsTo: oneOf(["texture", "canvas"]),
  bindGroup: index,
  attributeLocations(value, name) {
    record(value, name);
    for (const [key, location] of Object.entries(value as object)) index(location, `${name}.${key}`);
  },
  shadertoy(value, name) {
    const channels = where('a list of up to four of "2d", "3d" and "cube"', isChannelList);
    if (typeof value !== "boolean") fields<ShadertoyOptions>({ channels })(value, name);
  },
};
