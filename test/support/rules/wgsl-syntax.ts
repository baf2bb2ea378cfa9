/** The rules of WGSL's grammar, and the limits on nesting. */
import { LIMITS } from "@nanoshade/ir";
import { rules } from "./notation.ts";
import { WGSL_PHRASES } from "./wgsl-phrases.ts";

const nested = (depth: number, open: string, inner: string, close: string): string =>
  open.repeat(depth) + inner + close.repeat(depth);

/** Both sides of a limit on nesting. */
const deep = (most: number, open: string, inner: string, close: string): string =>
  `⟦${nested(most, open, inner, close)}‖${nested(most + 2, open, inner, close)}⟧`;

export const SYNTAX_RULES = rules(
  WGSL_PHRASES,
  `
  syntax :: const x = ⟦0¦0i¦0u¦10¦0x0¦0XaF¦0x1fu¦0f¦1f¦00.5¦01e2¦1.¦.5¦1.e3¦1E-3f¦1e+3¦0x.8¦0x1.¦0x1p4¦0X1P-4f¦0x1.fp+1f¦0x1.f‖00¦01¦012u¦01f¦0x¦0x.¦1e¦1e+¦0x1p¦.¦1..¦1.0u¦1e3i¦1ui¦1_000¦0b1¦1.0ff¦0x1p1u⟧;

  syntax :: const ⟦a¦abcdefghijklmnopqrstuvwxyz_0123456789¦ABCDEFGHIJKLMNOPQRSTUVWXYZ¦Z¦z¦A¦_a¦a_1¦é¦Δx¦𐰓𐰏¦a𐰓¦fn_¦letter¦vec2‖a@¦a[¦a\`¦a{¦_¦__a¦1a¦fn¦true¦target¦NULL¦a-b¦a.b¦€¦a€¦\u0301a⟧ = 1;

  syntax :: const⟦ ¦\t¦\v¦\f¦\r¦\u0085¦\u200e¦\u200f¦\u2028¦\u2029¦/**/¦/* /* */ */¦/*/*/**/*/*/¦/* // */‖\u00a0¦\u3000¦\0¦\ufeff¦/*¦/*/¦/* /* */¦*/¦#¦?¦\\¦"⟧x = 1;

  syntax :: const x = // «¦/*¦é» ⟦\r¦\v¦\f¦\u0085¦\u2028¦\u2029‖\t¦\u200e¦ ¦\0\r⟧ 1;

  syntax :: ⟦¦enable f16;¦enable f16,;¦enable f16, subgroups;¦requires buffer_view;¦diagnostic(off, a.b);¦diagnostic(off, a.b,);¦;;¦const_assert true;¦const_assert(true);‖enable;¦enable f16¦enable f16 subgroups;¦requires;¦diagnostic(off);¦diagnostic(off, a.b.c);¦diagnostic(off, a.b)¦const y = 1; enable f16;¦; requires buffer_view;¦const_assert true¦let y = 1;¦#version 450¦\ufeff⟧ const x = 1;

  syntax :: struct S ⟦{ a: u32 }¦{ a: u32, }¦{ a: u32, @size(8) b: u32 };¦{ @size(8,) a: u32 }‖{}¦{ a: u32; }¦{ a: u32 b: u32 }¦{ a }¦{ a: u32,, }¦{ a: u32¦{ u32 a }¦{ @ a: u32 }⟧

  syntax :: ⟦alias A = u32;¦var<private> v: u32;¦override o: u32;¦const c: u32 = 1;¦fn f(a: u32,) {}¦fn f() -> u32 { return 1; }‖alias A u32;¦alias A = u32¦@id(0) alias A = u32;¦@id(0) const c = 1;¦@id(0) struct S { a: u32 }¦const c: u32;¦var<> v: u32;¦fn f(a) {}¦fn f(,) {}¦fn f() -> {}¦fn f();¦fn () {}¦fn f {}¦fn f() { ¦}⟧

  syntax :: $fn var a = 1; var b = 2; _ = ⟦a + b * a - b¦a & b & a¦a | b | a¦a ^ b ^ a¦(a & b) | a¦a < b && b < a && true¦a < b || a == b || false¦a << 1u¦a + b < a - b¦a << 1u == b¦-a & ~b¦a--b¦- -a¦*&a¦a&*&b¦(a < b) == (b > a)¦a < b || b > a‖a & b | a¦a ^ b & a¦a + b & a¦a & b + a¦a == b == true¦a < b <= a¦true && false || true¦true || false && true¦a << 1u << 1u¦a + b << 1u¦a << 1u + 1u¦a & b == a¦true & false && true¦a +¦+a¦(a¦a b¦a ? a : b¦a++¦a = b¦()¦a[]¦a.¦a.0⟧; } }

  syntax :: $fn _ = ⟦array<u32, 2>()¦array<u32, 2,>(1, 2,)¦array<vec2<u32>,2>()[0].x¦array<u32, (8 >> 2)>()¦array<u32, 1 << 1>()¦array<u32, select(1, 2, 2 > 1)>()¦vec2<u32>()>=vec2<u32>()¦array<u32, array(1, 2)[u32(1 > 0)]>()‖array<>()¦array<u32,,>()¦array<u32, 2>(,)¦array<u32, 2>(1 2)¦vec2<u32>(⟧; var v: array<vec2<u32>, 2>= array<vec2u, 2>(); var w: vec2<u32>=vec2u(); let p: ptr<function, vec2<u32>>=&w; } }

  syntax|assignment :: fn g() {} $fn var a = 1; ⟦;¦{}¦a++;¦a--;¦(a)++;¦*&a += 1;¦a >>= 1;¦a <<= 1;¦_ = a;¦g();¦let b: i32 = a;¦const c = 1;¦const_assert true;¦if (a > 0) {} else if a < 0 {} else {}¦while a < 0 {}¦for (;;) { break; }¦for (a = 0; a < 2; g()) { break; }¦for (g(); ; a += 1) { break; }¦for (let b = 1; ; _ = b) { break; }‖a;¦++a;¦--a;¦a + 1;¦1 = a;¦-a = 1;¦_ += a;¦_++;¦g()¦g() = 1;¦let b;¦const c: i32;¦override o = 1;¦fn h() {}¦int b = 1;¦if a > 0 a++;¦if a > 0 {} else a++;¦else {}¦while {}¦for (;) {}¦for a = 0; a < 2; a++ {}¦for (;; var b = 1) {}¦for (return;;) {}¦return 1 2;¦@diagnostic(off, a.b) a++;¦@diagnostic(off, a.b) return;⟧ } }

  syntax :: $fn switch 1 { ⟦default {}¦default: {}¦case 1 {} default {}¦case 1, 2,: {} default {}¦case default, 1 {}¦case 1, default, {}‖¦case {} default {}¦case 1: default {}¦case 1 2 {} default {}¦default, 1 {}¦default: break;¦case 1,, {} default {}⟧ } } }

  syntax :: $fn loop { ⟦break;¦break; continuing {}¦continuing { break if true; }¦continuing { {} break if (true); }‖break if true;¦continuing { break if true; {} }¦continuing { { break if true; } }¦continuing { break if true }¦continuing {} break;¦break; continuing {} continuing {}¦break; continuing;⟧ } } }

  limit :: const x = ${deep(LIMITS.expressionDepth - 1, "(", "1", ")")}; const y = ${deep(LIMITS.expressionDepth - 1, "", "1", " + 1")}; const z = ${deep(LIMITS.expressionDepth - 1, "!", "true", "")};

  limit :: fn f() ${deep(LIMITS.statementDepth - 1, "{", "", "}")} fn g() { if true {} ${deep(LIMITS.statementDepth - 3, "", "", "else if true {}")} }
  `,
);
