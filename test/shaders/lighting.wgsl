// A render pipeline that touches most of what the vertex and fragment stages can do.
enable f16, clip_distances, primitive_index, dual_source_blending;

struct Light { direction: vec3f, power: f16, shadow_matrix: mat4x4f, cascades: array<vec2f, 3> }
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(perspective, centroid) uv: vec2f,
  @location(1) @interpolate(flat, either) layer: i32,
  @location(2) @interpolate(linear, sample) tint: vec3h,
}
struct Clipped { @builtin(position) position: vec4f, @builtin(clip_distances) planes: array<f32, 2> }
struct Blended {
  @location(0) @blend_src(0) color: vec4f,
  @location(0) @blend_src(1) weight: vec4f,
  @builtin(frag_depth, greater) depth: f32,
  @builtin(sample_mask) mask: u32,
}

override exposure = 1.5;
override inverse_exposure = 1 / exposure;
var<private> gain = vec3(inverse_exposure);
var<immediate> model: mat3x3f;

@group(0) @binding(0) var<uniform> light: Light;
@group(1) @binding(0) var albedo: texture_2d_array<f32>;
@group(1) @binding(1) var shadows: texture_depth_cube_array;
@group(1) @binding(2) var video: texture_external;
@group(1) @binding(3) var ids: texture_multisampled_2d<u32>;
@group(1) @binding(4) var overdraw: texture_storage_2d<bgra8unorm, write>;
@group(2) @binding(0) var linear: sampler;
@group(2) @binding(1) var compare: sampler_comparison;

const corners = array(vec2(-1, -1), vec2(3.0, -1), vec2(-1, 3));

@vertex
fn full_screen(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
  let whole = light;
  let position = whole.shadow_matrix * vec4(model * vec3(corners[vertex], 0), 1);
  return Varyings(position, whole.cascades[instance], i32(position.w), vec3(whole.power));
}

@vertex
fn clipped(@location(0) position: vec4f) -> Clipped {
  return Clipped(position, array(position.x, -position.y));
}

fn frame(source: texture_external, uv: vec2f) -> vec4f {
  return textureSampleBaseClampToEdge(source, linear, uv) + textureLoad(source, vec2u(uv));
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) front: bool, @builtin(primitive_index) primitive: u32, @builtin(sample_index) index: u32) -> Blended {
  var color = textureSampleBias(albedo, linear, in.uv, in.layer, fwidth(in.uv.x), vec2(1, -1));
  color += textureGather(2, albedo, linear, in.uv, primitive) + textureSampleGrad(albedo, linear, in.uv, 0, dpdxFine(in.uv), dpdy(in.uv));
  let lit = textureSampleCompare(shadows, compare, light.direction, in.layer, in.position.z);
  if !front || (color.a < 0.1 && lit == 0) {
    discard;
  }
  color.rgb *= gain * vec3f(in.tint) * textureSampleLevel(shadows, linear, light.direction, 0u, 1);
  textureStore(overdraw, vec2i(in.position.xy), frame(video, in.uv));
  return Blended(saturate(color), vec4(lit), in.position.z, textureLoad(ids, vec2i(in.uv), index).x % textureNumLayers(albedo));
}
