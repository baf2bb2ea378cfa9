/** The conditions under which a barrier of SPIR-V's is shown to be uniform, and those under which it is not uniform. */
import { rules } from "./notation.ts";

const MODULE = `struct Context { lane: u32, rounds: u32 } struct Sizes { n: u32, signed: i32, ratio: f32, pair: vec2u, list: array<u32, 4> }
  @group(0) @binding(0) var<storage, read_write> out: array<u32, 512>; @group(0) @binding(1) var<storage, read_write> unwritten: Sizes; @group(0) @binding(2) var<storage, read_write> written: Sizes;
  var<workgroup> tile: array<u32, 16>; var<workgroup> corner: vec2u; var<workgroup> total: atomic<u32>; var<private> kept: u32; var<private> also_kept = 2u;
  fn first(a: u32, b: u32) -> u32 { return a; } fn rounds(c: Context) -> u32 { return c.rounds; } fn put(p: ptr<function, u32>, a: u32) { *p = a; } fn fill(p: ptr<function, Context>, a: u32) { p.rounds = a; }
  fn recall() -> u32 { return kept; } fn sign_of(a: u32) -> u32 { if a > 0 { return 1; } return 0; } fn wait() -> bool { barrier(); return true; } fn waitIf(a: u32) { if a > 0 { return; } barrier(); }`;

/** A workgroup of this size, in which each invocation records how far it went. */
const main = (size: string, body: string): string => `${MODULE}
  @compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) lane: u32, @builtin(local_invocation_id) local: vec3u, @builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    let mine = &out[((group.z * 4 + group.y) * 4 + group.x) * 8 + lane]; var y = 0u; ${body} *mine += 100; if unwritten.n == 123456789 { written.list[3] = 1; } }`;

/** Each makes `y` depend on `x`, and on nothing that varies. */
const WAYS = `y = x;¦y = first(x, lane);¦put(&y, x);¦y = sign_of(x);¦kept = x; y = recall() + also_kept;¦y = rounds(Context(lane, x));¦var c = Context(lane, 0); fill(&c, x); y = c.rounds;¦y = vec3(lane, x, 1).zy.y;¦y = max(vec2(x, lane), vec2(1u)).x;¦y = (vec4(vec2(lane, x), 1, lane) * 3).y;¦y = u32(vec2f(vec2(x, lane)).x);¦y = select(1u, x, x > 1);¦var list = array(0u, 1u); list[x & 1] = 3; y = list[1];¦if x > 1 { y = 1; }¦switch x { case 1, 2 { y = 1; break; } default {} }¦for (var i = 0u; i < (x & 3); i++) { y++; }¦var t = 0u; for (var i = 0; i < 2; i++) { y = t; t = x; }¦for (var i = 0u; i < lane; i++) { *mine += 1; } y = x;¦y = unwritten.list[x & 3];`;

/** Each makes a barrier depend on `y`. */
const GOVERNORS = `if y > 1 { barrier(); *mine += 1; }¦if y > 1 { return; } barrier();¦switch y & 1 { case 1 { _ = wait(); *mine += 1; } default {} }¦for (var i = 0u; i < (y & 3); i++) { barrier(); *mine += 1; }¦var i = 0u; loop { barrier(); i++; continuing { break if i > (y & 3); } } *mine += i;¦for (var i = 0u; i < 2; i++) { if y > i { continue; } barrier(); *mine += 1; }¦*mine += u32(y > 1 && wait());¦waitIf(y);`;

export const BARRIER_RULES = rules(
  {
    way: WAYS,
    governor: GOVERNORS,
    same: "id.z¦id.x - local.x¦id.x / 8¦group.x¦unwritten.n",
    varies: "lane¦id.x¦local.x¦id.x / 2",
  },
  `
  inexpressible :: ${main("4", "let x = ⟦id.y¦local.z¦id.x - local.x¦id.x - lane¦(id - local).x¦id.x / 4¦id.x / 12¦id.x >> 2¦id.x & ~3u¦id.x & 8¦u32(i32(id.x) / 4)¦(id / vec3(4, 1, 1)).x¦(group.x * 4 + local.x) / 4¦(lane + 8 * group.y) >> 2¦lane / 4‖id.x¦id.x - local.y¦local.x - id.x + id.x¦id.x + local.x¦id.x / 2¦id.x / 6¦id.x >> 1¦id.x & 6¦id.x % 4¦id.x * 4¦8 / (id.x + 1)¦(id.x + 1) / 4¦(group.x * 2 + local.x) / 4¦(id / vec3(1, 4, 4)).x¦id.x / (unwritten.n + 1)¦dot(id, vec3(1))⟧; $way $governor")}

  inexpressible :: ${main("2, 2, 2", "let x = ⟦id.z / 2¦id.y - local.y¦lane / 8¦(id - local).z‖id.z¦id.y - local.x¦id.x - lane¦lane / 4⟧; $way $governor")}

  inexpressible :: ${main("«2, 4¦2, 1, 4»", "let x = ⟦lane / 8¦id.x / 2‖lane / 2¦id.x - lane⟧; $way $governor")}

  inexpressible :: ${main("4", `let x = $same; ⟦${WAYS}¦y = vec2(lane, group.x).yx.x;⟧ ⟦${GOVERNORS}⟧`)}

  inexpressible :: ${main("4", `let x = $varies; ⟦y = id.y;‖${WAYS}⟧ $governor`)}

  inexpressible :: ${main("4", `let x = $varies; $way ⟦if id.y > 0 { barrier(); }¦if y > 0 { *mine += 1; } barrier();¦let never = false; if never && y > 0 { barrier(); }‖${GOVERNORS}⟧`)}

  inexpressible :: ${main("4", "tile[lane] = lane + group.x; if lane == 0 { corner = group.xy + 1; } atomicAdd(&total, lane); barrier(); let x = ⟦tile[1]¦corner.y¦corner[group.x & 1]¦corner[sign_of(group.x)]¦tile[group.x & 3]¦atomicLoad(&total)¦unwritten.pair.y¦written.n¦u32(written.signed)¦u32(written.ratio > 0)¦dot(written.pair, vec2(1))¦written.list[group.x & 1]¦written.n + tile[0] + id.y‖tile[lane]¦written.list[lane & 1]¦unwritten.list[lane]¦atomicAdd(&total, 1)⟧; $way $governor")}
  `,
);
