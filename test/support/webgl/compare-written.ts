/** Draws one scene with a WGSL entry point on Dawn, and in WebGL with the GLSL that was written for it. */
import type { EntryPointInfo, ResourceInfo } from "nanoshade";
import type { GlslOutput } from "nanoshade/glsl";
import { BufferUsage, TextureUsage } from "../dawn-resources.ts";
import { type Comparison, differenceOf, type Painters, richestScene } from "./compare.ts";
import { type Attribute, FORMATS, Host, vertexBytes, vertexLayout } from "./host.ts";
import {
  type Image,
  type Introspection,
  imageOf,
  kindOf,
  type Picture,
  type Scene,
  sceneFor,
  type Target,
  VERTICES,
} from "./scene.ts";

/** An entry point, and what it was compiled to. */
export interface Written {
  readonly source: string;
  readonly constants: Readonly<Record<string, number>>;
  readonly info: EntryPointInfo;
  readonly glsl: GlslOutput;
}

export interface WrittenStages {
  readonly vertex: Written;
  readonly fragment: Written;
}

type Slot = { readonly group: number | undefined; readonly binding: number | undefined };

const isAt = (a: Slot | undefined, b: Slot): boolean => a?.group === b.group && a?.binding === b.binding;

const declared = ({ glsl }: Written, direction: string): Attribute[] =>
  [...glsl.output.matchAll(new RegExp(`^layout\\(location = (\\d+)\\) ${direction} (\\w+) (\\w+);`, "gm"))].map(
    ([, location, type, name]) => ({ location: Number(location), type, name }),
  );

const targetsOf = (fragment: Written): Target[] =>
  declared(fragment, "out").map(({ location, type }) => ({ location, kind: kindOf(type) }));

function imageFor({ name, type, layout }: ResourceInfo): Image {
  const { sampleType = "float", viewDimension = "2d" } = layout.texture ?? {};
  const prefix = { sint: "i", uint: "u" }[sampleType as string] ?? "";
  const shape = { "3d": "3D", cube: "Cube", "2d-array": "Array" }[viewDimension as string] ?? "";
  const image = imageOf(name, `${prefix}sampler${shape}${type.name.includes("depth") ? "Shadow" : ""}`, 0);
  if (viewDimension !== "1d" && !layout.externalTexture) return image;
  if (viewDimension !== "1d") return { ...image, levels: image.levels.slice(0, 1) };
  // WebGL is given a square with one row over and over.
  const repeated = ({ size, layers, texels }: Image["levels"][number]) => ({
    size,
    layers,
    texels: texels.map((_, i) => texels[i % (4 * size)]),
  });
  return { ...image, levels: image.levels.slice(0, 1).map(repeated) };
}

/** WebGL sees a buffer that is kept as words as integers, though most of them hold floats. */
const withFloatWords = (active: Introspection): Introspection => ({
  ...active,
  blocks: active.blocks.map((block) => ({
    ...block,
    members: block.members.map((member) =>
      /\.value\[0\]$/.test(member.name) && member.type === "uvec4" ? { ...member, type: "vec4" } : member,
    ),
  })),
});

/** A scene that does all that the results ask of a host. */
function sceneOf(stages: readonly Written[], active: Introspection, seed: number): Scene {
  const scene = sceneFor(withFloatWords(active), seed);
  const textures = stages.flatMap(({ glsl, info }) =>
    glsl.samplers.flatMap(({ name, type, texture, sampler }) => {
      const resourceAt = (slot: Slot | undefined) => info.resources.find((resource) => isAt(slot, resource));
      const filters = !!sampler && resourceAt(sampler)?.layout.sampler?.type !== "non-filtering";
      const image = {
        ...imageFor(resourceAt(texture) as ResourceInfo),
        sampler: { filters, compares: type.endsWith("Shadow") },
      };
      return name in scene.textures ? [[name, image] as const] : [];
    }),
  );
  return {
    ...scene,
    textures: Object.fromEntries(textures),
    isClockwise: stages[0].glsl.reversesWinding,
    takesFirstVertex: stages.some(({ glsl }) => glsl.needsFirstVertex),
  };
}

/** Draws the WGSL as any WebGPU host would. Only one of the two stages may have resources. */
class WgslHost extends Host {
  drawWgsl({ vertex, fragment }: WrittenStages, scene: Scene): () => Promise<Picture> {
    const { device } = this;
    const owner = vertex.info.resources.length > 0 ? vertex : fragment;
    const layouts = owner.info.bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
    const stageOf = ({ source, info, constants }: Written): GPUProgrammableStage => ({
      module: device.createShaderModule({ code: source }),
      entryPoint: info.name,
      constants,
    });
    const [attributes, shapes] = [declared(vertex, "in"), targetsOf(fragment)];
    const targets: GPUColorTargetState[] = [];
    for (const { location, kind } of shapes) targets[location] = { format: FORMATS[kind] };
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: layouts }),
      vertex: { ...stageOf(vertex), buffers: [vertexLayout(attributes)] },
      fragment: { ...stageOf(fragment), targets: Array.from(targets, (target) => target ?? null) },
      depthStencil: { format: "depth16unorm", depthWriteEnabled: true, depthCompare: "less-equal" },
    });
    // The two have the same first row, and WebGL calls that its bottom.
    return this.render(pipeline, shapes, "bottom", (pass) => {
      for (const [group, layout] of layouts.entries()) {
        const entries = owner.info.resources
          .filter((resource) => resource.group === group)
          .map((resource) => ({ binding: resource.binding, resource: this.resource(resource, owner, scene) }));
        pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
      }
      pass.setVertexBuffer(0, this.buffer(vertexBytes(attributes, scene), BufferUsage.VERTEX));
      pass.draw(VERTICES);
    });
  }

  private resource(info: ResourceInfo, { glsl }: Written, scene: Scene): GPUBindingResource {
    const { buffer, sampler, texture } = info.layout;
    if (buffer) {
      const bytes = scene.blocks[glsl.uniformBlocks.find((block) => isAt(block, info))?.name ?? ""] ?? [];
      const length = Math.max(bytes.length, buffer.minBindingSize);
      return {
        buffer: this.buffer(
          Uint8Array.from({ length }, (_, i) => bytes[i] ?? 0),
          BufferUsage.UNIFORM,
        ),
      };
    }
    if (sampler) {
      const filter = sampler.type === "non-filtering" ? "nearest" : "linear";
      const wraps = { addressModeU: "repeat", addressModeV: "repeat", addressModeW: "repeat" } as const;
      const compare = sampler.type === "comparison" ? "less-equal" : undefined;
      return this.device.createSampler({
        ...wraps,
        magFilter: filter,
        minFilter: filter,
        mipmapFilter: filter,
        compare,
      });
    }
    const image = imageFor(info);
    if (texture?.viewDimension !== "1d")
      return this.texture(image, TextureUsage.TEXTURE_BINDING).createView({ dimension: image.dimension });
    const [{ size, texels }] = image.levels;
    const usage = TextureUsage.TEXTURE_BINDING | TextureUsage.COPY_DST;
    const row = this.device.createTexture({ size: [size], dimension: "1d", format: FORMATS[image.kind], usage });
    this.device.queue.writeTexture({ texture: row }, new Uint8Array(texels), {}, [size]);
    this.owned.push(row);
    return row.createView();
  }
}

/** Throws if WebGL does not link the two stages. */
export async function compareWritten(
  stages: WrittenStages,
  { webgl, dawn, uniformWriter }: Painters,
): Promise<Comparison> {
  const { vertex, fragment } = stages;
  const active = await webgl.link({ vertex: vertex.glsl.output, fragment: fragment.glsl.output });
  for (const { name, size } of active.blocks) {
    const described = [vertex, fragment].flatMap(({ glsl }) => glsl.uniformBlocks).find((block) => block.name === name);
    if (!described || described.size < size)
      throw new Error(`WebGL needs ${size} bytes for '${name}', and the result has ${described?.size}`);
  }
  const { scene, picture, colors } = await richestScene(
    webgl,
    (seed) => sceneOf([vertex, fragment], active, seed),
    targetsOf(fragment),
  );
  const host = new WgslHost(dawn.device, uniformWriter);
  try {
    const read = await dawn.checked(() => host.drawWgsl(stages, scene));
    return { colors, ...differenceOf(await read(), picture) };
  } finally {
    host.destroy();
  }
}
