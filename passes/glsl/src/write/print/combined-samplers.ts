/** Finds the pairs of a texture and a sampler that GLSL ES needs a variable for. */

import type { Expression } from "@nanoshade/ir";
import {
  type BuiltinCall,
  type Global,
  Has,
  type Sym,
  type TreeFunction,
  type Variable,
  walkWhere,
} from "@nanoshade/ir";

export interface CombinedSampler {
  readonly name: string;
  readonly texture: Global;
  readonly sampler: Global | undefined;
  readonly compares: boolean;
}

/** The variable that an operand of a texture builtin is loaded from. */
export const handleOf = (operand: Expression): Sym => (operand.args[0] as Variable).op;

export class CombinedSamplers {
  readonly all: CombinedSampler[] = [];
  private readonly byTexture = new Map<Sym, CombinedSampler[]>();

  constructor(functions: readonly TreeFunction[], globals: ReadonlyMap<Sym, Global>) {
    const calls: BuiltinCall[] = [];
    for (const { body } of functions) walkWhere(body, Has.Handle, (call) => calls.push(call as BuiltinCall));
    // A use with no sampler shares the variable of one that has, if it can.
    for (const call of [...calls.filter(samplerOf), ...calls]) {
      if (this.of(call)) continue;
      const texture = globals.get(handleOf(call.args[0])) as Global;
      const sampler = globals.get(samplerOf(call) as Sym);
      const name = sampler ? `${texture.name}_${sampler.name}` : texture.name;
      const combined = { name, texture, sampler, compares: call.op.row.texture?.compares === true };
      this.all.push(combined);
      this.byTexture.set(texture.symbol, [...(this.byTexture.get(texture.symbol) ?? []), combined]);
    }
  }

  of(call: BuiltinCall): CombinedSampler | undefined {
    const sampler = samplerOf(call);
    const isQuery = call.op.row.texture?.action === "query";
    return this.byTexture
      .get(handleOf(call.args[0]))
      ?.find((each) => (sampler ? each.sampler?.symbol === sampler : isQuery || !each.compares));
  }
}

function samplerOf({ args }: BuiltinCall): Sym | undefined {
  return args[1]?.type.kind === "sampler" ? handleOf(args[1]) : undefined;
}
