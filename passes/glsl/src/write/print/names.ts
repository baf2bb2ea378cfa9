/** Which names GLSL allows. */

import { words } from "@nanoshade/ir";
import { type NameRule, Names } from "@nanoshade/text";
import { wordsOf } from "../../parse/keywords.ts";

/** GLSL ES forbids a function to have a builtin's name, even one that it does not call. */
const BUILTINS = `radians degrees a?(sin|cos|tan)h? pow (exp|log)2? (inverse)?sqrt abs sign floor trunc round(Even)? ceil
  fract modf? min max clamp mix (smooth)?step is(nan|inf) floatBitsTo(Int|Uint) u?intBitsToFloat fma (fr|ld)exp length
  distance dot cross normalize faceforward reflect refract matrixCompMult outerProduct transpose determinant inverse
  (less|greater)Than(Equal)? equal notEqual any all not uaddCarry usubBorrow [iu]mulExtended bitCount find[LM]SB
  bitfield(Extract|Insert|Reverse) (un)?pack([SU]norm|Half|Float|Double|Int|Uint)?\\d\\w* (dFd[xy]|fwidth)(Fine|Coarse)?
  (texture|shadow)([123]D|Cube)?(Rect)?(Size|Samples|QueryLod|QueryLevels|Gather)?(Proj)?(Lod|Grad)?(Offsets?)?(EXT)?
  texelFetch(Offset)? image(Size|Samples|Load|Store) (imageA|a)tomic(Add|Min|Max|And|Or|Xor|Exchange|CompSwap|Load|Store)
  atomicCounter\\w* barrier (m|groupM)emoryBarrier\\w* controlBarrier interpolateAt\\w+ noise[1-4] subpassLoad
  (any|all)Invocations?(Equal)? (Emit|End)(Stream)?(Vertex|Primitive) ftransform
  subgroup(Elect|All|Any|Ballot|Broadcast|Shuffle|Quad|Inverse|Clustered|Barrier|Memory|(In|Ex)clusive)\\w*
  subgroup(Add|Mul|Min|Max|And|Or|Xor)`;

/** What extensions reserve, and the macros that a compiler defines. */
const EXTENSION_WORDS = `(float|u?int)(8|16|32|64)_t [fiu](8|16|32|64)(vec|mat|sampler|image|texture|subpass)\\w* demote
  (device|queuefamily|workgroup|subgroup|shadercall)coherent nonprivate terminateInvocation samplerExternal\\w* yuvCsc\\w*
  packed row_major defined VULKAN`;

let reserved: RegExp | undefined;

function isReserved(name: string): boolean {
  reserved ??= new RegExp(`^(${words(`${BUILTINS} ${EXTENSION_WORDS}`).join("|")})$`);
  return wordsOf(450).has(name) || reserved.test(name);
}

/** WebGL allows 1,024 characters, and some drivers fewer. Both ends are kept, since either may tell names apart. */
const KEPT_AT_EACH_END = 100;

function legalName(wanted: string): string {
  const short =
    wanted.length > 2 * KEPT_AT_EACH_END ? wanted.slice(0, KEPT_AT_EACH_END) + wanted.slice(-KEPT_AT_EACH_END) : wanted;
  const name = short.replace(/[\W_]+/g, "_").replace(/^_/, "");
  if (/^(\d|$|gl_|GL_|webgl_)/.test(name)) return `v${name}`;
  return isReserved(name) ? `${name}_` : name;
}

export const GLSL_NAMES: NameRule = { legalName, allowsShadowing: true };

/** glslang reads one of these as a type, even within `layout(…)`, once a structure has it for a name. */
const LAYOUT_WORD =
  /^(location|index|set|binding|std\d+|push_constant|local_size_.|early_fragment_tests|r(g|gba?)?\d.*)$/;

export class GlslNames extends Names {
  constructor(hiders: Set<object>) {
    super(GLSL_NAMES, hiders);
  }

  override declare(owner: object, wanted: string, mayHide: boolean): string {
    const isStruct = "members" in owner;
    return super.declare(owner, isStruct && LAYOUT_WORD.test(legalName(wanted)) ? `struct_${wanted}` : wanted, mayHide);
  }
}
