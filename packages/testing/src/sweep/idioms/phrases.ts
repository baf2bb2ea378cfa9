import { builtinFunctions, type Row } from "@nanoshade/ir";
import type { Hints } from "../hints.ts";

const namesWhere = (test: (row: Row) => unknown): string =>
  [...builtinFunctions.values()].flatMap(({ name, row }) => (test(row) ? [name] : [])).join("¦");

/** Whether it takes one number, of any type, and gives one from across a subgroup. */
const crossesSubgroup = ({ reduction, exchange }: Row): boolean =>
  ["+", "*", "min", "max", "first", "swap"].includes(reduction?.combiner ?? exchange?.source ?? "");

/** What may stand for each `$name` in an idiom. */
export function phrasesFor({ numbers }: Hints): Record<string, string> {
  const counts = numbers
    .filter((each) => Number.isInteger(each) && each > 1 && each < 5000)
    .flatMap((each) => [each, each + 1]);
  return {
    t: "i32¦i32¦u32¦u32¦f32",
    int: "i32¦u32",
    place: "g¦g¦v¦v¦out[1]¦out[i]¦w¦arr[1]¦arr[i]¦table[i]¦s.a¦vec.y¦vec[i]",
    other: "g¦v¦out[j]¦out[2]¦arr[j]¦arr[2]¦table[j]¦s.b¦vec.x¦vec[j]",
    whole: "g¦v¦w¦out[1]¦out[i]¦arr[i]¦s.a",
    value: "x¦y¦z¦$T(0)¦$T(1)¦$T(7)¦x + y¦x * z",
    effect: "bump()¦bump()¦outer()¦swap(&v)¦emit(x)",
    operand: "x¦y¦g¦v¦out[1]¦$effect¦$effect",
    op: "+¦+¦-¦*",
    compare: "<¦<=¦>¦>=¦==¦!=",
    test: "p¦q¦!p¦x $compare y¦i $compare j¦i == 0¦p && q¦p || q¦!(x $compare y)",
    noisy: "$effect $compare y¦flag()¦g $compare x",
    fixed: "true¦false",
    act: "out[0] = $value;¦out[3] += $value;¦g = g * 3 + $value;¦v = v * 3 + $value;¦_ = $effect;¦note();",
    clobber:
      `¦¦let idle = x;¦$PLACE = $value;¦$PLACE += 1;¦$other = $value;¦$other = $value;¦_ = $effect;¦note();¦out[4] = $effect;¦
      { let alias_ = &$WHOLE; *alias_ = $value; }¦if $test { $PLACE = $value; }¦if $test { note(); }¦
      for (var m = 0u; m < n; m++) { $PLACE += 1; }¦switch i { case 1 { $PLACE = y; } default {} }¦{ $PLACE = z; }¦
      arr = array(x, y, z, x);¦s = Pair(y, z);¦vec = vec.wzyx;¦out[5] = x;`.replace(/\n\s*/g, ""),
    trips: ["0¦1¦2¦3¦4¦4¦5¦6¦7¦8¦9¦10¦16¦17¦33¦65¦70", ...counts].join("¦"),
    bound: "$trips¦$trips¦$trips¦$INT(n)¦$INT(many)",
    step: "sum = sum * 3 + $T(c);¦sum += src[c % 8];¦out[c % 8] += $T(c);¦g += 1;¦g = 7;¦sum += x * y;¦sum += $effect;¦$counted",
    counted:
      "if c > 0 { sum += src[c - 1]; }¦if c < 2 { sum += arr[c + 2]; }¦sum += $T(12 / c);¦sum += $T(1u << u32(c * 16));",
    leave: "break;¦continue;¦continue;¦return;",
    when: "c == 2¦c % 2 == 0¦c > $INT(i)¦$test",
    barrier: "workgroupBarrier();",
    cell: "w¦tile[0]",
    fence: "workgroupBarrier();¦storageBarrier();¦textureBarrier();¦sync();¦_ = workgroupUniformLoad(&w);",
    any: `$PLACE = $value;¦$PLACE = $T(«0¦1¦5»);¦$OTHER = $T(«0¦3»);¦$PLACE = $OTHER;¦$OTHER = $PLACE;¦$PLACE += $value;¦
      out[7] = $PLACE;¦out[u32($PLACE) % 8] = $PLACE;¦$PLACE = out[u32($PLACE) % 8];¦_ = $effect;`.replace(
      /\n\s*/g,
      "",
    ),
    format: "rgba8unorm¦rgba8snorm¦bgra8unorm¦rgba16float¦r32float¦rg32float¦rgba32float",
    id: "0¦1¦7¦255¦256¦1000¦65535",
    rmw: namesWhere(({ atomic }) => atomic === "update"),
    atom: "&counter¦&counters[i]¦&tally",
    derivative: namesWhere(({ derivative }) => derivative),
    reduce: namesWhere(crossesSubgroup),
    sample: "textureSample(tex, smp, uv)¦textureSampleBias(tex, smp, uv, 1.0)¦vec4f($derivative(uv.x * uv.y))",
    field:
      "f32¦u32¦i32¦vec2f¦vec3f¦vec3f¦vec4f¦vec3u¦mat2x2f¦mat3x3f¦mat4x3f¦mat3x2f¦array<f32, 3>¦array<vec3f, 2>¦f16¦vec3h",
    first: "$field",
    second: "$field",
    layout:
      "¦¦¦@align(16) ¦@align(32) ¦@size(64) ¦@size(80) @align(16) ¦@align(«64¦128¦256») ¦@size(«16¦16¦32¦48¦256») ",
    interpolate: `¦@interpolate(flat)¦@interpolate(flat, «first¦either»)¦@interpolate(linear)¦@interpolate(perspective)¦@interpolate(perspective, «center¦centroid»)¦@interpolate(linear, «center¦centroid¦sample»)¦@interpolate(perspective, sample)`,
    size: "1¦2¦3¦4¦8¦2, 2¦4, 2¦1, 3¦2, 1, 2¦2, 2, 2¦64¦65¦16, 16",
  };
}
