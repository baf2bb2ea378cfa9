import type { Corpus } from "../support/corpus.ts";
import type { Tools } from "./tools.ts";

export interface Case {
  readonly id: string;
}

/** One way to put a case to the test. It throws if the case fails. */
export type Route<Input> = (input: Input, tools: Tools) => void | Promise<void>;

/** A set of cases, sent down a route. */
export interface Suite {
  /** `set:route` */
  readonly name: string;
  cases(corpus: Corpus): readonly Case[];
  readonly route: Route<Case>;
}

/** A suite for each route. Cases go to another process, so they must be plain data. */
export function suitesOf<Input extends Case>(
  set: string,
  cases: (corpus: Corpus) => readonly Input[],
  routes: Readonly<Record<string, Route<Input>>>,
): Suite[] {
  return Object.entries(routes).map(([name, route]) => ({
    name: `${set}:${name}`,
    cases,
    route: route as Route<Case>,
  }));
}

/** A case failed. Failures are grouped by message, so particulars belong in `detail`. */
export class Failure extends Error {
  readonly detail: string;

  constructor(message: string, detail = "") {
    super(message);
    this.detail = detail;
  }
}

/** The test that a case belongs to: its id without the parameters. */
export const familyOf = ({ id }: Case): string => id.split(":", 2).join(":");
