import { requireKnownValue } from "@nanoshade/pipeline";
import { check, checkExpression } from "../../build/misuse.ts";
import type { GraphFunction } from "../../graph/graph.ts";
import type { Module } from "../../module.ts";
import { Has } from "../../tree/features.ts";
import type { Expression, Node } from "../../tree/node.ts";
import { type AnyFunction, callGraphOf } from "../call-graph.ts";
import { computedOnce } from "../computed-once.ts";
import { SpreadSearch } from "./search.ts";
import type { UniformityScope } from "./values.ts";

const SCOPES: readonly UniformityScope[] = ["workgroup", "subgroup"];

/**
 * What the invocations of a workgroup, or of a subgroup, agree on. `true` holds for every entry point and every call,
 * if the shader has no data race, and `false` means that it could not be shown.
 */
export class Uniformity {
  private readonly module: Module<AnyFunction>;
  /** `null` where the search gave up. */
  private readonly searches = new Map<UniformityScope, SpreadSearch | null>();

  constructor(module: Module<AnyFunction>) {
    check(Array.isArray(module?.functions), "uniformityOf needs a whole Tree or Graph");
    this.module = module;
  }

  /**
   * Whether all the invocations that come to an expression together get the same value from it. It may be a new one,
   * made of operations on the module's own.
   */
  isUniform(value: Expression, scope: UniformityScope = "workgroup"): boolean {
    checkExpression(value, "what 'isUniform' is asked about");
    const search = this.searchOf(scope);
    if (!(value.has & Has.Runtime)) return true;
    if (!search) return false;
    if (search.isApartAt.has(value)) return !search.varying.has(value);
    if (value.kind === "value") return search.known.has(value.op) && !search.varying.has(value.op);
    if (value.kind === "load" || value.kind === "variable" || value.kind === "call") return false;
    const isPure = value.kind !== "builtin" || value.op.isConst;
    return isPure && (value.args as readonly Expression[]).every((arg) => this.isUniform(arg, scope));
  }

  /** Whether all the invocations come to one of the module's statements, or expressions, together or not at all. */
  isReachedTogether(node: Node, scope: UniformityScope = "workgroup"): boolean {
    check(Array.isArray(node?.args), "'isReachedTogether' needs a node: for a block of a Graph, use 'isBlockUniform'");
    return this.searchOf(scope)?.isApartAt.get(node) === false;
  }

  /** Whether all the invocations enter a block of a Graph together or not at all. */
  isBlockUniform(fn: GraphFunction, block: number, scope: UniformityScope = "workgroup"): boolean {
    check(fn?.blocks?.[block], `'isBlockUniform' needs a function of a Graph and one of its blocks, not ${block}`);
    return this.searchOf(scope)?.isApartIn.get(fn)?.[block] === false;
  }

  private searchOf(scope: UniformityScope): SpreadSearch | null {
    const known = this.searches.get(scope);
    if (known !== undefined) return known;
    requireKnownValue(scope, SCOPES, "scope");
    const search = new SpreadSearch(this.module, { scope, seesParts: true, isTrusting: false });
    const settled = search.settle(callGraphOf(this.module).roots) ? search : null;
    this.searches.set(scope, settled);
    return settled;
  }
}

/** Which values, and which places in the code, are the same for a whole workgroup or subgroup. */
export const uniformityOf = /* @__PURE__ */ computedOnce((module: Module<AnyFunction>) => new Uniformity(module));
