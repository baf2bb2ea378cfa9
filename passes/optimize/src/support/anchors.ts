/** An anchor is `_ = &buffer` or `_ = texture`: it does nothing but use a binding. */
import {
  type Evaluate,
  type Instruction,
  isBufferSpace,
  isHandle,
  make,
  type PointerType,
  type Sym,
} from "@nanoshade/ir";
import { variableOf } from "./accesses.ts";

export function isBinding({ kind, type }: Sym): boolean {
  const { space } = type as PointerType;
  return kind === "global" && (space === "handle" || isBufferSpace(space));
}

export function anchorFor(binding: Sym): Evaluate {
  const pointer = make.use(binding);
  const { element } = binding.type as PointerType;
  // In a binary, a use takes an instruction, which a pointer to a whole structure does not need.
  const use = isHandle(element) ? make.load(pointer) : element.kind === "struct" ? make.member(pointer, 0) : pointer;
  return make.statement("evaluate", undefined, [use], binding.span);
}

/** The binding that an instruction anchors, if that is all that it does. */
export function anchoredBy(node: Instruction): Sym | undefined {
  if (node.kind !== "evaluate") return undefined;
  const [use] = node.args;
  const pointer = use.kind === "load" && isHandle(use.type) ? use.args[0] : use;
  const isPlain = pointer.kind === "variable" || (pointer.kind === "member" && pointer.args[0].kind === "variable");
  const variable = isPlain ? variableOf(pointer) : undefined;
  return variable && isBinding(variable) ? variable : undefined;
}
