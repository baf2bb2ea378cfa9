/** What the code of a shader asks of its resources, beyond what their types say. */
import {
  type Expression,
  Has,
  isBuffer,
  minimumSize,
  type Node,
  rootOf,
  type Sym,
  storedType,
  type Tree,
  type Type,
  walk,
  walkWhere,
} from "@nanoshade/ir";

export interface Need {
  /** Of a texture: it is used with a sampler. */
  readonly isSampled?: boolean;
  /** Of a sampler: it meets a depth or an integer texture, which WebGPU does not let a filtering one do. */
  readonly mustNotFilter?: boolean;
  /** Of a buffer: the size of the largest type that it is viewed as. */
  readonly viewedBytes?: number;
}

/** By variable, or by parameter of the function at hand. */
export type Needs = Map<Sym, Need>;

export function addNeed(needs: Needs, resource: Sym, need: Need): void {
  const known = needs.get(resource) ?? {};
  needs.set(resource, {
    isSampled: known.isSampled || need.isSampled,
    mustNotFilter: known.mustNotFilter || need.mustNotFilter,
    viewedBytes: Math.max(known.viewedBytes ?? 0, need.viewedBytes ?? 0),
  });
}

const isSampler = ({ type }: { readonly type: Type }): boolean => storedType(type).kind === "sampler";

const isFilterable = (type: Type): boolean =>
  type.kind === "texture" && type.shape.class !== "depth" && type.element.family === "float";

/** Finds what each function needs of the resources that it names or is given, itself or by passing them on. */
export function needsByFunction({ functions, globals }: Tree): Map<Sym, Needs> {
  const found = new Map<Sym, Needs>();
  const hasBuffers = globals.some(({ symbol }) => isBuffer(storedType(symbol.type)));
  if (!hasBuffers && !globals.some(({ symbol }) => isSampler(symbol))) return found;
  const parametersOf = new Map(functions.map(({ symbol, parameters }) => [symbol, parameters]));
  for (const { symbol, body } of functions) {
    const needs: Needs = new Map();
    const lets = new Map<Sym, Sym>();
    const originOf = (resource: Expression): Sym => {
      const named = rootOf(resource.kind === "load" ? resource.args[0] : resource).op as Sym;
      return lets.get(named) ?? named;
    };
    const visit = (node: Node): void => {
      if (node.kind === "let") lets.set(node.op, originOf(node.args[0]));
      else if (node.kind === "view" && node.args.length > 1) {
        addNeed(needs, originOf(node), { viewedBytes: minimumSize(storedType(node.type)) });
      } else if (node.kind === "builtin") {
        const position = node.args.findIndex(isSampler);
        if (position < 1) return;
        const texture = node.args[position - 1];
        addNeed(needs, originOf(texture), { isSampled: true });
        addNeed(needs, originOf(node.args[position]), { mustNotFilter: !isFilterable(texture.type) });
      } else if (node.kind === "call") {
        parametersOf.get(node.op)?.forEach((parameter, i) => {
          const need = found.get(node.op)?.get(parameter.symbol);
          if (need) addNeed(needs, originOf(node.args[i]), need);
        });
      }
    };
    // A view has no bit of its own to search by.
    if (hasBuffers) walk(body, visit);
    else walkWhere(body, Has.Handle | Has.Call, visit);
    found.set(symbol, needs);
  }
  return found;
}
