/** Idioms in which invocations work together: eight of a workgroup, each with its `lane`, or the four of a quad. */
import { idioms } from "./notation.ts";

const TEAMS = `
tile[lane] = mine; «$barrier¦$barrier¦$barrier $barrier¦storageBarrier(); $barrier¦$barrier storageBarrier();¦sync();¦{ $barrier }» out[lane] = tile[next];

relay[lane] = mine; «storageBarrier();¦storageBarrier();¦$barrier storageBarrier();¦storageBarrier(); $barrier¦storageBarrier(); storageBarrier();» out[lane] = relay[next];

tile[lane] = mine; relay[lane] = mine + 1; «$barrier storageBarrier();¦storageBarrier(); $barrier» out[lane] = tile[next] + relay[next];

tile[lane] = mine; relay[lane] = mine + 1; $fence «$fence¦let held = workgroupUniformLoad(&w);» out[lane] = «tile¦relay»[next];

let at = vec2(0u); if lane == «0¦7» { textureStore(image, at, vec4f(5)); } textureBarrier(); out[lane] = $T(textureLoad(image, at).x);

tile[lane] = mine; $barrier let held = tile[next]; $barrier tile[lane] = held + 1; «¦$barrier» out[lane] = tile[lane] + held;

let held = relay[next]; storageBarrier(); relay[lane] = held + mine;

let held = tile[next]; $barrier tile[lane] = mine; $barrier out[lane] = held + tile[next];

tile[lane] = mine; $barrier spare[lane] = tile[next]; $barrier out[lane] = spare[next];

tile[lane] = mine; $barrier for (var gap = 4u; gap > 0; gap «>>= 1¦/= 2») { if lane < gap { tile[lane] += tile[lane + gap]; } $barrier } out[lane] = tile[0];

for (var c = 0u; c < «2¦3¦n»; c++) { tile[lane] = mine + $T(c); $barrier out[lane] += tile[next]; $barrier }

for (var c = 0u; c < 3; c++) { $barrier out[lane] += tile[next]; $barrier tile[lane] += mine; }

tile[lane] = mine; if «p¦true¦n < 9» { $barrier out[lane] = tile[next]; } «¦else { $barrier out[lane] = tile[0]; }»

if lane == «0¦0¦7» { w = x + 1; } «$barrier out[lane] = w;¦out[lane] = workgroupUniformLoad(&w);»

if lane == 0 { tile[0] = x; } if workgroupUniformLoad(&tile[0]) > y { spare[lane] = mine; $barrier out[lane] = spare[next]; }

if lane == 3 { $CELL = x + 1; } let held = workgroupUniformLoad(&$CELL); if lane == 5 { $CELL = y; } out[lane] = held;

tile[lane] = mine; $barrier out[lane] = tile[next]; $barrier tile[lane] = y;

tile[0 + lane] = mine; $barrier if lane == 1 { tile[0] = y + 1; } $barrier out[lane] = tile[«0¦lane»];

if lane % 2 == 0 { tile[lane] = mine; } «¦else { spare[lane] = 1; }» $barrier if lane % 2 == 0 { out[lane] = tile[next] + spare[next]; }

if lane == «0¦5» { out[0] «=¦+=» mine; } «¦else if lane == 1 { out[1] = y; }»

if lane < 4 { v = mine; } else { v = y; } tile[lane] = v; $barrier out[lane] = tile[next];

out[lane] = tile[«lane¦next»] + mine;

«atomicAdd¦atomicAdd¦atomicSub¦atomicMax¦atomicMin¦atomicOr¦atomicAnd¦atomicXor»($ATOM, «1¦$INT(lane)¦$INT(mine)»); «¦$barrier storageBarrier(); out[lane] = $T(atomicLoad($ATOM));»

let ticket = atomicAdd(&tally, 1); out[ticket] = $T(ticket) + 1;

if atomicExchange(&tally, 1) == 0 { out[0] += 1; }

if atomicCompareExchangeWeak(&tally, 0, 1).exchanged { out[0] += 1; }

if lane == 0 { atomicStore(&tally, k); } $barrier atomicAdd(&tally, 2); $barrier if lane == 7 { atomicAdd(&counter, atomicLoad(&tally)); }

atomicStore($ATOM, 3); out[lane] = $T(atomicLoad($ATOM));

let all = $reduce(mine); if lane % «2¦3» == 0 { out[lane] = all; }

if «lane % 2 == 0¦p» { out[lane] = mine; } out[lane] += «$reduce(mine)¦$reduce(x)¦$reduce($T(1))¦subgroupShuffleXor(mine, 1)»;

out[lane] = select(mine, $reduce(mine), lane < 3) + $T((lane > 2) «&¦|» subgroup«All¦Any»(mine > x));

let all = subgroupAdd($T(lane)); if subgroupElect() { out[lane] = all; }
`;

const FRAGMENTS = `
let slope = $sample; if «uv.x > uv.y¦at.x % 2 < 1» { result = slope; }

let slope = $derivative(«uv.x¦uv.x * uv.y»); if «uv.x > uv.y¦p» { «result.x = slope;¦return vec4(slope);» }

if «uv.x > uv.y¦at.x % 2 < 1» { «discard;¦discard;¦discard; result.x = 1;» } result += $sample;

result = $sample; if result.«x¦w» < 0.5 { discard; } «¦result *= 2;»

«¦out[0] = x;» if «p¦uv.x > 0.5¦true» { «¦atomicAdd(&counter, 2);» discard; } «atomicAdd(&counter, 1);¦atomicMax(&counter, k);¦result = vec4(uv, uv);»

atomicAdd(&counter, 1); «discard;¦if uv.x > uv.y { discard; }»

for (var c = 0; c < 3; c++) { if uv.x > f32(c) { discard; } result += $sample; }

var moved = uv; if «at.x % 2 < 1¦uv.y > 0.5» { moved «*= 2¦= uv.yx»; } result = «$derivative(moved).xyxy¦textureSample(tex, smp, moved)»;

var moved = uv; if «at.x % 2 < 1¦uv.y > 0.5» { «discard; moved *= 3;¦moved *= 3; discard;» } result = «$derivative(moved).xyxy¦textureSample(tex, smp, moved)»;

let which = u32(«at.x¦uv.x * 4») % 4; result = vec4f($derivative(«vectors[which].x¦f32(which)¦f32(src[which])¦array(1.0, 5, 2, 9)[which]¦textureLoad(tex, vec2(which % 2, 0), 0).x»));

result = select(vec4f(«0¦uv, uv»), $sample, «uv.x > uv.y¦at.y % 2 < 1¦p»);

if (uv.x > uv.y) «&¦|» ($sample.x > 0.25) { result = vec4f(1); }

if p { result = $sample; } else { result = «$sample¦vec4f(1)»; }

let slope = $sample; if uv.x > uv.y { return vec4f(2); } result = slope;

result = vec4($derivative(«uv¦at.xy¦uv * uv.yx¦vectors[0].xy¦uv * vectors[0].xy»), $derivative(«uv¦at.xy¦$derivative(uv * uv)»));

result = textureSample(tex, smp, uv«¦ * 4¦, vec2(1, -1)») «+¦-» textureSample(«tex¦decal», «smp¦nearest», uv«¦.yx¦, vec2(0, 1)»);

result = «textureSampleGrad(tex, smp, uv, dpdx(uv), dpdy(uv))¦textureSampleGrad(tex, smp, uv, dpdy(uv) * 4, dpdx(uv))¦textureSample(layers, smp, uv, i)¦textureGather(«0¦1¦3», tex, smp, uv)»;

result = vec4(«textureSampleCompare¦textureSampleCompareLevel»(shadow, comparer, uv, «at.z¦0.5»));

result = textureLoad(tex, vec2u(at.xy) % textureDimensions(tex), 0) + «at¦vec4(uv / vec2f(textureDimensions(tex, «0¦1»)), 0, 0)»;
`;

export const COOPERATION_IDIOMS = [...idioms("team", TEAMS), ...idioms("fragment", FRAGMENTS)];
