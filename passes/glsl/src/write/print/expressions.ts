/** Spells expressions. A pointer is spelled as the memory that it points to. */

import type { Expression } from "@nanoshade/ir";
import {
  type BuiltinCall,
  f16,
  f32,
  type Index,
  i32,
  isBufferSpace,
  type MemberOf,
  type PointerType,
  type Swizzle,
  type Sym,
  scalarOf,
  storedType,
  type Type,
  u32,
} from "@nanoshade/ir";
import { builtInName, isSignedBuiltIn } from "./built-in-values.ts";
import { binary, within } from "./operators.ts";
import { callOf, Level, type Phrase, type Printer, primary } from "./printer.ts";
import { applied, convertedTo, spellingOf } from "./spellings.ts";
import { texturePhrase } from "./textures.ts";
import { rowOf, typeText } from "./types.ts";
import { constantPhrase, constructed } from "./values.ts";

/** The one member of the block of a buffer that holds no structure. */
export const BLOCK_MEMBER = "value";

export const expressionText = (p: Printer, node: Expression): string => phraseOf(p, node).text;

export function phraseOf(p: Printer, node: Expression): Phrase {
  const operands = (): Phrase[] => node.args.map((arg) => phraseOf(p, arg));
  switch (node.kind) {
    case "constant":
      return constantPhrase(p, node);
    case "value":
      return primary(p.names.of(node.op));
    case "variable":
      return primary(variableText(p, node.op));
    case "load": {
      const memory = phraseOf(p, node.args[0]);
      return isSignedBuiltIn(p, node.args[0]) ? applied(p, "uint", [memory]) : memory;
    }
    case "member":
    case "index":
    case "swizzle":
      return primary(within(phraseOf(p, node.args[0]), Level.Primary) + accessorText(p, node));
    case "construct":
      return constructed(
        p,
        node.type,
        operands().map(({ text }) => text),
      );
    case "convert":
      return applied(p, typeText(p, node.type), operands());
    case "bitcast":
      return bitcastPhrase(p, phraseOf(p, node.args[0]), node.args[0].type, node.type);
    case "call":
      return applied(p, p.names.of(node.op), operands());
    case "logical":
      return binary(p, phraseOf(p, node.args[0]), node.op, phraseOf(p, node.args[1]));
    case "builtin":
      return builtinPhrase(p, node, operands());
    case "view":
      throw new TypeError("a view of a buffer must be lowered before GLSL is written");
  }
}

function variableText(p: Printer, variable: Sym): string {
  const { space, element } = variable.type as PointerType;
  const name = builtInName(p, variable) ?? p.names.of(variable);
  return isBufferSpace(space) && element.kind !== "struct" ? `${name}.${BLOCK_MEMBER}` : name;
}

function accessorText(p: Printer, node: MemberOf | Index | Swizzle): string {
  if (node.kind === "swizzle") return `.${node.op.map((component) => "xyzw"[component]).join("")}`;
  const base = storedType(node.args[0].type);
  if (node.kind === "member") return `.${base.kind === "struct" ? p.names.ofMember(base, node.op) : "xyzw"[node.op]}`;
  const row = rowOf(p, base);
  const index = expressionText(p, node.args[1]).replace(/^(\d+)u$/, "$1");
  return `[${index}]${row ? `.${p.names.ofMember(row, 0)}` : ""}`;
}

function builtinPhrase(p: Printer, call: BuiltinCall, args: readonly Phrase[]): Phrase {
  if (call.op.isTexture) return texturePhrase(p, call, args);
  const spelling = spellingOf(call.op);
  if (!spelling) throw new TypeError(`'${call.op.name}' must be spelled out before GLSL is written`);
  return typeof spelling === "string" ? applied(p, spelling, args) : spelling(p, call, args);
}

/** A conversion between integers keeps their bits, and a pair of f16 goes by way of a `uint`. */
function bitcastPhrase(p: Printer, operand: Phrase, from: Type, to: Type): Phrase {
  if (to.kind === "pointer" || to === from) return operand;
  const [source, target] = [scalarOf(from), scalarOf(to)];
  if (source === f16) return bitcastPhrase(p, applied(p, "packFloat2x16", [operand]), u32, to);
  if (target === f16) {
    typeText(p, to);
    return callOf(p, "unpackFloat2x16", [bitcastPhrase(p, operand, from, u32).text]);
  }
  if (source === f32) return applied(p, target === i32 ? "floatBitsToInt" : "floatBitsToUint", [operand]);
  if (target === f32) return applied(p, source === i32 ? "intBitsToFloat" : "uintBitsToFloat", [operand]);
  return convertedTo(p, target, operand, from);
}
