// Entry points that do what real shaders seldom do, and GLSL ES says differently.

struct Near { a: f32, b: vec2f }
struct Tight { m: mat2x2f, near: array<Near, 2>, weights: array<f32, 5>, tint: vec3f }
struct Far { @size(24) a: f32, b: f32, @align(64) c: vec3f, @size(48) d: vec2f }
struct Spaced { first: f32, far: array<Far, 2>, grid: array<array<vec4f, 2>, 3>, last: mat3x3f }

@group(0) @binding(0) var<uniform> tight: Tight;
@group(0) @binding(1) var<uniform> spaced: Spaced;
@group(1) @binding(0) var plain: texture_2d<f32>;
@group(1) @binding(1) var other: texture_2d<f32>;
@group(1) @binding(2) var layers: texture_2d_array<f32>;
@group(1) @binding(3) var volume: texture_3d<f32>;
@group(1) @binding(4) var row: texture_1d<f32>;
@group(1) @binding(5) var numbers: texture_2d_array<i32>;
@group(1) @binding(6) var depths: texture_depth_2d;
@group(1) @binding(7) var depth_layers: texture_depth_2d_array;
@group(1) @binding(8) var depth_cube: texture_depth_cube;
@group(2) @binding(0) var linear: sampler;
@group(2) @binding(1) var compare: sampler_comparison;

fn hashed(words: vec4u) -> vec4f {
  let mixed = (words ^ (words >> vec4u(15))) * 2246822519u;
  return vec4f((mixed + mixed.yzwx * 3) >> vec4u(24)) / 255;
}

fn edges(at: vec4f) -> vec2i {
  let values = array(0, 1, -1, 2, -2, 7, -7, 31, 32, 33, 65535, -65536, 0x12345678, -0x7fffffff, 0x7fffffff, -0x80000000);
  return vec2i(values[u32(at.x) % 16], values[u32(at.y) % 16]);
}

@fragment fn integers(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let n = edges(at);
  let u = vec2u(n);
  let first = vec4i(n.x / n.y, n.x % n.y, n.x << u.y, n.x >> u.y) ^ vec4i(n % n.yx, n / 3);
  let second = vec4u(u.x / u.y, u.x % u.y, u32(f32(n.x) * 3), u32(i32(f32(n.y) * 3)));
  return hashed(vec4u(first) + 7 * second + u32(dot(n, n.yx) + abs(n.x) + n.y % 5));
}

@fragment fn bits(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let n = edges(at);
  let u = vec2u(n);
  let counts = vec4i(countOneBits(n), firstLeadingBit(n)) + 64 * vec4i(firstTrailingBit(n), countLeadingZeros(n));
  let fields = vec4u(extractBits(u, u.y, u32(at.x)), vec2u(extractBits(n, u32(at.y), u.x)));
  let more = vec4u(insertBits(u, u.yx, u32(at.x), u.y), reverseBits(u)) + vec4u(firstLeadingBit(u), countTrailingZeros(u));
  return hashed(vec4u(counts) + 3 * fields + 5 * more + select(vec4u(1), vec4u(9), counts < vec4i(fields)));
}

@fragment fn floats(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let x = (at.xy - 16) * 0.75;
  let parts = frexp(x);
  let packed = pack4x8snorm(vec4f(x, x.yx) / 11) ^ pack4x8unorm(vec4f(x, x.yx) / 11);
  let exact = vec4f(ldexp(parts.fract, vec2i(x.yx)), modf(x).fract + round(x * 4 / 3) + x % 2 + quantizeToF16(x));
  return hashed(bitcast<vec4u>(exact + 0.125) + vec4u(vec2u(parts.exp), packed, 0)) * 0.75 + unpack4x8unorm(packed) / 8 + unpack4x8snorm(packed) / 8;
}

@fragment fn tight_block(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let i = vec2u(at.xy) / 4;
  let whole = tight;
  return vec4f(tight.m[i.x % 2] * tight.near[i.y % 2].b, tight.weights[i.x % 5], whole.near[1].a * tight.tint[i.y % 3]);
}

@fragment fn spaced_block(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let i = vec2u(at.xy) / 4;
  let far = spaced.far[i.x % 2];
  let cells = spaced.grid[i.y % 3];
  return (vec4f(spaced.last * far.c, far.b) + cells[i.x % 2] + vec4f(far.d, far.a, spaced.first)) / 3;
}

fn cut(uv: vec2f) {
  if (u32(uv.x * 37) + u32(uv.y * 29)) % 3 == 0 { discard; }
}

@fragment fn helpers(@location(0) uv: vec2f) -> @location(0) vec4f {
  cut(uv);
  let bent = uv * uv * 3;
  return vec4f(8 * dpdx(bent.x), -8 * dpdy(bent.y), textureSample(plain, linear, bent).xy);
}

fn read(image: texture_2d<f32>, by: sampler, uv: vec2f) -> vec4f {
  return textureSampleGrad(image, by, uv, uv.yx / 4, uv / 8, vec2i(1, -2));
}

@fragment fn samples(@location(0) uv: vec2f) -> @location(0) vec4f {
  let layer = i32(uv.x * 7) - 2;
  let flat = read(plain, linear, uv) + read(other, linear, uv.yx) + textureSampleBaseClampToEdge(other, linear, uv * 1.5);
  let deep = textureSampleLevel(layers, linear, uv, layer, uv.y * 2, vec2i(3, 1)) + textureSampleBias(volume, linear, uv.xyx, 1.5, vec3i(1));
  return (flat + deep + textureSample(row, linear, uv.x)) / 6;
}

@fragment fn fetches(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let i = vec2i(at.xy) - 10;
  let sizes = vec4u(textureDimensions(layers, 1), textureNumLayers(numbers), textureDimensions(row));
  let texels = textureLoad(row, i.x, 0) + textureLoad(volume, i.xyx, 1) + textureLoad(depths, i, 0);
  return texels / 4 + vec4f(textureLoad(numbers, i, i.y / 3, 0) + vec4i(sizes)) / 512;
}

@fragment fn shadows(@location(0) uv: vec2f) -> @location(0) vec4f {
  let direction = vec3f(uv - 0.5, 0.25);
  return vec4f(
    textureSampleCompare(depth_layers, compare, uv, 2, 0.6, vec2i(2, 1)),
    textureSampleCompareLevel(depth_layers, compare, uv, u32(uv.x * 4), 0.6),
    textureSampleCompareLevel(depth_cube, compare, direction, 0.6) / 2 + textureSampleCompare(depth_cube, compare, -direction, 0.6) / 2,
    textureSampleCompareLevel(depths, compare, uv, 0.6, vec2i(-1, 3)) / 2 + textureLoad(depths, vec2u(uv * 8), 0) / 2,
  );
}

var<private> seed = 1u;
var<private> stack: array<vec4u, 40>;

fn next() -> u32 {
  seed = seed * 747796405 + 2891336453;
  return seed >> 8;
}

fn bump(n: ptr<function, u32>, by: u32) -> u32 {
  *n += by;
  return *n;
}

@fragment fn order(@builtin(position) at: vec4f) -> @location(0) vec4f {
  seed = u32(at.x) + 32 * u32(at.y);
  var n = seed - next();
  var grid: array<array<u32, 3>, 2>;
  grid[next() % 2][next() % 3] += bump(&n, bump(&n, n)) + select(next(), next(), n % 2 == 0);
  var i = 0u;
  loop {
    let fresh = i * 3;
    switch next() % 4 {
      case 0: { continue; }
      case 1, default: { if (n % 3 == 0) & (next() % 2 == 0) { break; } stack[i][i % 4] = fresh + n; }
    }
    continuing { n ^= fresh; i++; break if i == 6; }
  }
  return hashed(vec4u(n, grid[0][1] + grid[1][2], seed, 0) + stack[1] + stack[2] + stack[39]);
}

struct Deep { @location(0) color: vec4f, @location(2) id: vec4u, @builtin(frag_depth) depth: f32 }

@fragment fn outputs(
  @builtin(position) at: vec4f,
  @builtin(front_facing) is_front: bool,
  @location(4) @interpolate(flat) id: vec2u,
  @location(1) @interpolate(flat) shade: f32,
  @location(7) @interpolate(perspective, centroid) uv: vec2f,
) -> Deep {
  return Deep(vec4f(at.z, f32(is_front), shade, uv.y), vec4u(id, vec2u(at.xy)), fract(at.z * 3 + uv.x));
}

struct Placed { @builtin(position) @invariant at: vec4f, @location(3) @interpolate(flat) index: i32, @location(0) uv: vec2f }

@vertex fn perspective(@location(2) corner: vec3f, @builtin(vertex_index) index: u32) -> Placed {
  let w = 1 + f32(index % 3) / 2;
  return Placed(vec4f(corner.xy, corner.z * 2 + 0.6, 1) * w, i32(index) - 2, textureSampleLevel(plain, linear, corner.xy, 1).xy);
}
