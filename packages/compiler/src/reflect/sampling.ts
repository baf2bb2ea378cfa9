import { type Expression, Has, type Sym, type Tree, walkWhere } from "@nanoshade/ir";

/** For each sampler, the textures that it is used with. Both are variables, or parameters of the function at hand. */
export type Pairs = Map<Sym, Set<Sym>>;

const isSampler = ({ type }: Expression): boolean => type.kind === "sampler";

/** Finds what each function samples, with all that it calls. The layout of a texture or sampler depends on that. */
export function samplingPairs({ functions, globals }: Tree): Map<Sym, Pairs> {
  const found = new Map<Sym, Pairs>();
  if (!globals.some(({ symbol: { type } }) => type.kind === "pointer" && type.element.kind === "sampler")) return found;
  const parametersOf = new Map(
    functions.map(({ symbol, parameters }) => [symbol, parameters.map((each) => each.symbol)]),
  );
  for (const { symbol, body } of functions) {
    const pairs: Pairs = new Map();
    const lets = new Map<Sym, Sym>();
    const originOf = (handle: Expression): Sym => {
      const named = (handle.kind === "load" ? handle.args[0] : handle).op as Sym;
      return lets.get(named) ?? named;
    };
    const add = (sampler: Sym, texture: Sym) => pairs.set(sampler, (pairs.get(sampler) ?? new Set()).add(texture));
    walkWhere(body, Has.Handle | Has.Call, (node) => {
      if (node.kind === "let") lets.set(node.op, originOf(node.args[0]));
      else if (node.kind === "builtin") {
        const position = node.args.findIndex(isSampler);
        if (position > 0) add(originOf(node.args[position]), originOf(node.args[position - 1]));
      } else if (node.kind === "call") {
        const parameters = parametersOf.get(node.op) as Sym[];
        const here = (handle: Sym): Sym =>
          handle.kind === "global" ? handle : originOf(node.args[parameters.indexOf(handle)]);
        for (const [sampler, textures] of found.get(node.op) ?? [])
          for (const texture of textures) add(here(sampler), here(texture));
      }
    });
    found.set(symbol, pairs);
  }
  return found;
}
