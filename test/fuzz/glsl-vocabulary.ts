import { words } from "@nanoshade/ir";
import type { Vocabulary } from "../support/mutations.ts";

export const GLSL_VOCABULARY: Vocabulary = {
  keywords: words(
    "if else for while do switch case default struct layout precision void return discard ? # ## defined",
  ),
  groups: [
    "0 1 2 3 4 31 32 255 -1 0u 1u 32u 0.0 1.0 0.5 1e38 1e39 1e-46 65536 2147483647 2147483648 4294967295u true false",
    "+ - * / % & | ^ << >> && || ^^ == != < > <= >= ,",
    "= += -= *= /= %= &= |= ^= <<= >>=",
    "void bool int uint float vec2 vec3 vec4 ivec2 ivec3 uvec2 uvec4 bvec2 bvec4 mat2 mat3 mat4 mat3x2 float[2] sampler2D double",
    "sampler2D samplerCube sampler3D usampler2D sampler2DShadow sampler2DArray sampler2DMS sampler1D texture2D sampler image2D",
    "const in out inout uniform buffer shared attribute varying flat centroid invariant readonly writeonly coherent highp",
    "location binding set offset align component index constant_id local_size_x",
    "std140 std430 packed row_major push_constant rgba8 r32ui",
    "break continue return discard",
    "++ -- ! ~",
    "define undef if ifdef ifndef elif else endif line include pragma extension version error",
    "x y z w r a xy zx xx rgb stpq length",
    "gl_Position gl_PointSize gl_FragCoord gl_FragColor gl_FragData gl_FragDepth gl_FrontFacing gl_PointCoord gl_VertexID",
    "gl_LocalInvocationIndex gl_GlobalInvocationID gl_WorkGroupSize gl_NumWorkGroups gl_ClipDistance gl_DepthRange __LINE__",
    "texture texture2D textureCube textureProj textureLod textureGrad textureOffset textureGather texelFetch textureSize",
    "abs sqrt normalize inverse transpose fwidth dFdxFine any not isnan length findMSB packUnorm4x8 floatBitsToInt",
    "mod modf frexp ldexp min max pow atan step dot cross reflect lessThan outerProduct atomicAdd atomicExchange",
    "clamp mix smoothstep fma refract bitfieldExtract uaddCarry atomicCompSwap imageStore",
  ].map(words),
};
