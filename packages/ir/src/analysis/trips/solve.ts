/** Finds the trip on which a loop is left. */
import type { Sym } from "../../symbol.ts";
import { i32 } from "../../types/numeric.ts";
import { asOffset, type CounterTerm, countersIn, type Term, termValue, type Values } from "./terms.ts";

/** A variable, or a phi, that decides when a loop ends. */
export interface LoopCounter {
  readonly symbol: Sym;
  /** What it is when the loop is entered, if that is a constant. */
  readonly start: number | undefined;
  /** What each trip adds to it, if that is a constant. It is negative for one that counts down, even a u32. */
  readonly step: number | undefined;
}

/** How many whole trips a loop makes: how often it goes back to its start. That is 4 for `for (var i = 0; i < 4; i++)`. */
export interface TripCount {
  /** The number of them each time that it runs, if that is known. It is `Infinity` for a loop that is never left. */
  readonly exact: number | undefined;
  /** It never makes more, although it may be left sooner. `Infinity` if no bound is known. */
  readonly atMost: number;
  readonly counter: LoopCounter | undefined;
}

/** A test that is made once on every trip, and leaves the loop if its condition has this value. */
export interface LoopTest {
  readonly condition: Term;
  readonly leavesIf: boolean;
}

/** What one trip of a loop does, in either language. */
export interface Trip {
  readonly counters: ReadonlyMap<CounterTerm, { readonly start: Term; readonly next: Term }>;
  readonly tests: readonly LoopTest[];
  readonly hasOtherExits: boolean;
}

/** A test with no closed form is tried on this many trips. */
const MAX_TRIED = 4096;

const WORD = 2 ** 32;

/** The least `k` for which `k * step`, modulo `modulus`, lies from `low` to `high`. It recurs as Euclid's algorithm does. */
function firstMultiple(step: bigint, modulus: bigint, low: bigint, high: bigint): bigint | undefined {
  if (low === 0n) return 0n;
  if (step === 0n) return undefined;
  const k = (low + step - 1n) / step;
  if (k * step <= high) return k;
  const wraps = firstMultiple(modulus % step, step, step - (high % step), step - (low % step));
  return wraps === undefined ? undefined : (low + modulus * wraps + step - 1n) / step;
}

/** The first trip on which `start + trip * step` is among `count` words from `first` on, all of which wrap around. */
function firstWithin(start: number, step: number, first: number, count: number): number {
  if (count === 0) return Infinity;
  const low = (first - start) >>> 0;
  if (low === 0 || low + count > WORD) return 0;
  return Number(firstMultiple(BigInt(step >>> 0), BigInt(WORD), BigInt(low), BigInt(low + count - 1)) ?? Infinity);
}

/** The words `x` for which `x < bound`, or the like, holds, as the first of them and how many there are. */
function wordsWhere(operator: string, bound: number, least: number): [first: number, count: number] | undefined {
  const below = bound - least;
  const ranges: Record<string, [number, number] | undefined> = {
    "==": [bound, 1],
    "!=": [bound + 1, WORD - 1],
    "<": [least, below],
    "<=": [least, below + 1],
    ">": [bound + 1, WORD - below - 1],
    ">=": [bound, WORD - below],
  };
  return ranges[operator];
}

const mirrored = (operator: string): string => operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));

function counterOf(counter: CounterTerm, { counters }: Trip): LoopCounter | undefined {
  const known = counters.get(counter);
  if (!known) return undefined;
  const next = asOffset(known.next);
  const start = known.start?.kind === "number" ? known.start.value : undefined;
  return { symbol: counter.symbol, start, step: next?.counter === counter ? next.offset : undefined };
}

/** For a comparison of a constant with a counter that moves by a constant. */
function solved({ condition, leavesIf }: LoopTest, trip: Trip): number | undefined {
  if (condition?.kind !== "operation" || condition.node.kind !== "builtin") return undefined;
  const { node, operands } = condition;
  const isMirrored = operands[0]?.kind === "number";
  const [moving, bound] = isMirrored ? operands.toReversed() : operands;
  const linear = asOffset(moving);
  const { start, step } = (linear && counterOf(linear.counter, trip)) ?? {};
  if (!linear || start === undefined || step === undefined || bound?.kind !== "number") return undefined;
  const operator = isMirrored ? mirrored(node.op.name) : node.op.name;
  const words = wordsWhere(operator, bound.value, node.args[0].type === i32 ? -WORD / 2 : 0);
  if (!words) return undefined;
  const [first, count] = leavesIf ? words : [words[0] + words[1], WORD - words[1]];
  return firstWithin(start + linear.offset, step, first, count);
}

/** Makes the test on one trip after another. It gives the first on which it may leave, and the first on which it must. */
function tried({ condition, leavesIf }: LoopTest, { counters }: Trip): [may: number, must: number] {
  const needed = new Set(countersIn(condition));
  for (const counter of needed) for (const other of countersIn(counters.get(counter)?.next)) needed.add(other);
  const stepped = (side: "start" | "next", before: Values): Values =>
    new Map([...needed].map((counter) => [counter, termValue(counters.get(counter)?.[side], before)]));
  let may = Infinity;
  let values = stepped("start", new Map());
  for (let trip = 0; trip < MAX_TRIED; trip++) {
    const value = termValue(condition, values);
    if (value !== Number(!leavesIf)) may = Math.min(may, trip);
    if (value === Number(leavesIf)) return [may, trip];
    const [last, next] = [values, stepped("next", values)];
    if ([...needed].every((counter) => Object.is(last.get(counter), next.get(counter)))) return [may, Infinity];
    values = next;
  }
  return [Math.min(may, MAX_TRIED), Infinity];
}

/** To stay only if `a && b` is to make two tests. */
function separated(test: LoopTest): LoopTest[] {
  const { condition, leavesIf } = test;
  if (condition?.kind !== "choice") return [test];
  const [first, ...sides] = condition.operands;
  const leaving = sides.findIndex((side) => side?.kind === "number" && side.value === Number(leavesIf));
  if (leaving < 0) return [test];
  return [
    { condition: first, leavesIf: leaving === 0 },
    { condition: sides[1 - leaving], leavesIf },
  ].flatMap(separated);
}

export function countTrips(trip: Trip): TripCount {
  let [atLeast, atMost] = [trip.hasOtherExits ? 0 : Infinity, Infinity];
  let counter: LoopCounter | undefined;
  for (const test of trip.tests.flatMap(separated)) {
    const exact = solved(test, trip);
    const [may, must] = exact === undefined ? tried(test, trip) : [exact, exact];
    const own = countersIn(test.condition).flatMap((each) => counterOf(each, trip) ?? []);
    if (must < atMost || !counter) counter = own[0] ?? counter;
    atLeast = Math.min(atLeast, may);
    atMost = Math.min(atMost, must);
  }
  return { exact: atLeast === atMost ? atMost : undefined, atMost, counter };
}
