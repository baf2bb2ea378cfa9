/** Finds what progress a loop would make if no read ever gave another value. */

import { Has, type Loop, type Node, u32 } from "@nanoshade/ir";
import { isInteger, Slopes } from "./slopes.ts";
import { areSame, nameOf, numberOf, partAt, type Term, UNKNOWN } from "./terms.ts";
import { afterStatements, afterTrip, heldBy, type State, type Surroundings } from "./trips.ts";

/** A comparison that every trip passes, of a counter with a limit that it moves toward. */
export interface Bound {
  readonly comparison: Node;
  /** Whether no limit lets the counter wrap around, step over it or come to rest. */
  readonly isSure: boolean;
}

export interface Progress {
  /** The comparisons that every trip must pass to go round again. */
  readonly tests: readonly Node[];
  readonly bounds: readonly Bound[];
  /** Whether the place of a read moves, and never comes back to where it was. */
  goesOneWay(read: Node): boolean;
  /** Whether a trip can put it back at a fixed place. */
  mayRestart(read: Node): boolean;
}

export interface Setting extends Surroundings {
  /** The statements that run just before the loop. */
  readonly before: readonly Node[];
  /** Whether the loop itself can change what a node gives for the same operands. */
  readonly varies: (node: Node) => boolean;
}

interface Relation {
  readonly comparison: Node;
  readonly operator: string;
  readonly sides: readonly Term[];
}

/** Each doubles the ways through a trip that are looked at. */
const MAX_CHOICES = 4;

type Operators = Readonly<Record<string, string>>;

const NEGATED: Operators = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==" };
const MIRRORED: Operators = { "<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!=" };

export const compares = ({ kind, op }: Node): boolean => kind === "builtin" && op.name in NEGATED;

/** The comparisons that follow from a test's having this value. */
function relationsOf(test: Term, holds: boolean): Relation[] {
  const { kind, op, args } = test;
  const name = nameOf(test);
  if (name === "!") return relationsOf(args[0], !holds);
  if (name === (holds ? "&" : "|")) return args.flatMap((arg) => relationsOf(arg, holds));
  if (kind === "node" && compares(op)) return [{ comparison: op, operator: holds ? name : NEGATED[name], sides: args }];
  if (kind !== "choice" && name !== "select") return [];
  const [chooser, yes, no] = kind === "choice" ? args : args.toReversed();
  // In `a && b`, the arm that skips `b` cannot give true.
  const fails = (arm: Term, side: boolean): boolean =>
    areSame(arm, chooser)
      ? side !== holds
      : nameOf(chooser) === "!" && areSame(arm, chooser.args[0])
        ? side === holds
        : numberOf(arm) === Number(!holds);
  const side = fails(no, false) ? true : fails(yes, true) ? false : undefined;
  return side === undefined ? [] : [...relationsOf(chooser, side), ...relationsOf(side ? yes : no, holds)];
}

function startsAtZero(counter: Term, setting: Setting): boolean {
  if (counter.kind !== "start") return false;
  const entry = afterStatements(setting.before, setting);
  return numberOf(entry ? partAt(heldBy(entry, counter.op.holder), counter.op.path) : UNKNOWN) === 0;
}

function boundBy({ comparison, operator, sides }: Relation, slopes: Slopes, setting: Setting): Bound[] {
  const isMirrored = slopes.isSteady(sides[0]);
  const [counter, limit] = isMirrored ? sides.toReversed() : sides;
  if (!slopes.isSteady(limit)) return [];
  const relation = isMirrored ? MIRRORED[operator] : operator;
  const slope = slopes.of(counter);
  const operand = comparison.args[0] as Node;
  const bound = (isSure: boolean): Bound[] => [{ comparison, isSure }];
  // Only a counter that starts below every limit is sure to meet it.
  if (relation === "!=") {
    return Math.abs(slope) === 1 ? bound(slope === 1 && operand.type === u32 && startsAtZero(counter, setting)) : [];
  }
  if (!(relation[0] === "<" ? slope > 0 : relation[0] === ">" && slope < 0)) return [];
  if (!isInteger(operand)) return bound(false);
  const [least, most] = operand.type === u32 ? [0, 2 ** 32 - 1] : [-(2 ** 31), 2 ** 31 - 1];
  const last = (numberOf(limit) ?? (slope > 0 ? most : least)) - (relation.length === 1 ? Math.sign(slope) : 0);
  return bound(last + slope >= least && last + slope <= most);
}

/** Whether a node can give another value for the same operands, whatever memory holds. */
export const isUnsteady = (node: Node): boolean =>
  node.kind === "builtin" && (!!node.op.row.effect || !!(node.has & Has.Collective));

/** The indices and coordinates of a read. */
const indicesOf = (value: Term): readonly Term[] =>
  value.kind === "node" && (value.op.type.kind === "pointer" || value.op.kind === "construct")
    ? value.args.flatMap(indicesOf)
    : [value];

/** The sign of the step of a read's place, if it has the same one on every way through the trip. */
function directionOf(read: Term, end: State, setting: Setting, taken = new Map<Term, boolean>()): number {
  const slopes = new Slopes(end, setting.varies, taken);
  const each = read.args.flatMap(indicesOf).map((index) => Math.sign(slopes.of(index)));
  const { open } = slopes;
  if (!each.some(Number.isNaN)) return each.find(Boolean) ?? 0;
  if (!open || taken.size >= MAX_CHOICES || !setting.spend(read.size)) return 0;
  const [yes, no] = [true, false].map((side) => directionOf(read, end, setting, new Map(taken).set(open, side)));
  return yes === no ? yes : 0;
}

export function progressOf(loop: Loop, setting: Setting): Progress {
  const end = afterTrip(loop, setting);
  if (!end) return { tests: [], bounds: [], goesOneWay: () => false, mayRestart: () => true };
  const slopes = new Slopes(end, setting.varies);
  const relations = end.facts.flatMap(({ test, holds }) => relationsOf(test, holds));
  return {
    tests: relations.map(({ comparison }) => comparison),
    bounds: relations.flatMap((relation) => boundBy(relation, slopes, setting)),
    goesOneWay: (read) => !!end.computed.get(read)?.every((each) => directionOf(each, end, setting) !== 0),
    mayRestart: (read) => end.computed.get(read)?.some((each) => slopes.restarts(each)) ?? true,
  };
}
