import type { Stage, Type } from "@nanoshade/ir";
import type { OpaqueBuffer } from "./buffer-views.ts";
import type { Draft } from "./draft.ts";
import type { Binding } from "./scope.ts";
import { firstWritten } from "./ways.ts";
import type { Feature } from "./weights.ts";

/** What the functions of one entry point may rely on. */
export interface Launch {
  readonly stage: Stage;
  /** Invocations that run together. Each writes only its own part of any memory that they share. */
  readonly team?: {
    /** The number of this invocation among all, and in its workgroup. */
    readonly slot: string;
    readonly lane: string;
  };
  /** A workgroup array with an element for each invocation, and its length. */
  readonly tile?: { readonly name: string; readonly element: Type; readonly length: string };
  /** An atomic that all invocations update with one operation, whose order does not matter. */
  readonly total?: { readonly name: string; readonly operation: string };
  /** Where inexact results go, in a portable program. */
  readonly inexact?: string;
  readonly opaque?: OpaqueBuffer;
  readonly hasSubgroups?: boolean;
}

/** A function, and what its callers must know about it. */
export interface Routine {
  /** Left out for a function that any stage may call. */
  readonly launch: Launch | undefined;
  /** The roots of the memory that it or its callees access. */
  readonly touched: Set<object>;
  /** Roots that it is given pointers into, and so must not reach by name. */
  readonly forbidden: readonly object[];
  /** Writes the statements that leave it. */
  readonly leave: (site: Site) => string;
  /** About how many statements a call executes. */
  cost: number;
  /** All invocations must call it together. */
  collective: boolean;
  /** Some invocations may have returned by now. */
  diverged: boolean;
}

export interface Helper {
  readonly name: string;
  readonly parameters: readonly Type[];
  readonly result: Type | undefined;
  readonly routine: Routine;
}

/** The place being written, and what is allowed there. */
export interface Site {
  readonly draft: Draft;
  readonly routine: Routine;
  /** Operands are written through this, so that the file for each kind of expression need not import the rest. */
  readonly writeRuntime: (site: Site, type: Type, depth: number) => string;
  /** Control flow is uniform, unless the routine has diverged. */
  readonly uniform: boolean;
  /** The value must be the same for all invocations. */
  readonly needsUniform: boolean;
  readonly inUniformLoop: boolean;
  readonly canBreak: boolean;
  readonly canContinue: boolean;
  readonly canReturn: boolean;
  readonly canShadow: boolean;
  /** How deep in blocks it is, and how often it may run in one call. */
  readonly nesting: number;
  readonly trips: number;
}

export const isUniform = (site: Site): boolean => site.uniform && !site.routine.diverged;

/** Whether invocations of this stage can act together here. If so, the caller is taken to make them. */
export function claimCollective(site: Site, stage: Stage): boolean {
  if (!isUniform(site) || site.needsUniform || site.routine.launch?.stage !== stage) return false;
  site.routine.collective = true;
  return true;
}

/** The inside of a construct that only some invocations enter. A jump out of it would split the uniform code around. */
export function divergent(site: Site): Site {
  if (!site.uniform) return site;
  const canReturn = site.canReturn && !site.inUniformLoop;
  return { ...site, uniform: false, canBreak: false, canContinue: false, canReturn };
}

export function touch(site: Site, { root }: Binding): void {
  if (root) site.routine.touched.add(root);
}

/** One way to write something. It gives nothing where it does not apply. */
export type Production<Args extends unknown[]> = readonly [
  weight: number,
  feature: Feature | undefined,
  write: (site: Site, ...args: Args) => string | undefined,
];

/** Tries productions, by weight, until one applies. */
export function produce<Args extends unknown[]>(
  productions: readonly Production<Args>[],
  site: Site,
  ...args: Args
): string | undefined {
  const { draft } = site;
  const weights = productions.map(([weight, feature]) => weight * (feature ? draft.weights[feature] : 1));
  return firstWritten(draft.random, weights, (chosen) => productions[chosen][2](site, ...args));
}
