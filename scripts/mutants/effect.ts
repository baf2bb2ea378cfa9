/** What a mutant does to the compiler's output. It is judged here, where no mutant is on. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { deserialize, serialize } from "node:v8";
import type { Program } from "@nanoshade/interpreter";
import { wgslToTree } from "nanoshade";
import { compareWithOriginal } from "../../test/support/optimizing.ts";
import { SetupError } from "../../test/support/oracles.ts";
import type { SpirvTools } from "../../test/support/spirv-tools.ts";
import { type Exit, runNode } from "./child.ts";
import type { Case, Compiled, Probed, Shader } from "./probe.ts";
import type { Mutant } from "./sample.ts";
import { ACTIVE_MUTANT, reaches } from "./switches.ts";

/** From the worst to the mildest. The first four are changes of behaviour. */
export const EFFECTS = ["crashes", "verdict", "invalid", "wrong", "remarks", "text", "none", "unreached"] as const;

export interface Effect {
  readonly kind: (typeof EFFECTS)[number];
  readonly detail: string;
}

export const changesBehaviour = ({ kind }: Effect): boolean => EFFECTS.indexOf(kind) <= EFFECTS.indexOf("wrong");

/** For each mutant, the most cases that are compiled, and the most changed outputs that are run. */
const MOST_COMPILED = 400;
const MOST_RUN = 12;

const spread = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter((_, i) => i % Math.ceil(items.length / most) === 0);

const runnable = (shader: Shader): Program => (typeof shader === "string" ? wgslToTree.run(shader).output : shader);

/** How a changed result differs. Without `mayRun`, a changed output is taken to be sound. */
export function judge(before: Compiled, after: Compiled, mayRun: boolean, tools?: SpirvTools): Effect {
  const [old, now] = [before.output, after.output];
  if (after.crash) return { kind: "crashes", detail: after.crash };
  if ((old === undefined) !== (now === undefined)) {
    return {
      kind: "verdict",
      detail: now ? "it is no longer refused" : `it is refused: ${after.remarks.split("\n")[0]}`,
    };
  }
  if (!old || !now || isDeepStrictEqual(old, now))
    return { kind: "remarks", detail: "only messages or reported data differ" };
  try {
    const complaint =
      mayRun && typeof old !== "string" && typeof now !== "string" && !tools?.validate(old) && tools?.validate(now);
    if (complaint) return { kind: "invalid", detail: complaint.split("\n")[0] };
    const comparison = mayRun ? compareWithOriginal(runnable(old), runnable(now)) : undefined;
    if (comparison?.verdict === "differed") return { kind: "wrong", detail: comparison.reason ?? "" };
  } catch (error) {
    return { kind: "invalid", detail: String(error).split("\n")[0] };
  }
  return { kind: "text", detail: "the output differs, and was not seen to compute anything else" };
}

export class Prober {
  private readonly folder: string;
  private readonly cases: readonly Case[];
  private readonly tools: SpirvTools | undefined;
  private baseline: Promise<Probed | Exit> | undefined;

  constructor(folder: string, cases: readonly Case[], tools: SpirvTools | undefined) {
    this.folder = folder;
    this.cases = cases;
    this.tools = tools;
  }

  async effectOf({ id }: Mutant): Promise<Effect> {
    const { cases, tools } = this;
    this.baseline ??= this.probe(cases, undefined, 3600);
    const baseline = await this.baseline;
    if ("status" in baseline) throw new SetupError(`The cases must compile with no mutant on.\n${baseline.errors}`);
    const reaching = [...cases.keys()].filter((i) => reaches(baseline.coverage, cases[i].name, id));
    const chosen = spread(reaching, MOST_COMPILED);
    if (chosen.length === 0) return { kind: "unreached", detail: "no shader reaches it" };
    const probed = await this.probe(
      chosen.map((i) => cases[i]),
      id,
      120,
    );
    if ("status" in probed) return { kind: "crashes", detail: "the process dies, or compiling does not end" };
    const changed = chosen
      .map((i, position) => ({ name: cases[i].name, before: baseline.results[i], after: probed.results[position] }))
      .filter(({ before, after }) => !isDeepStrictEqual(before, after));
    if (changed.length === 0) return { kind: "none", detail: `none of ${chosen.length} results changes` };
    const toRun = spread(changed, MOST_RUN);
    const [{ name, kind, detail }] = changed
      .map((each) => ({ name: each.name, ...judge(each.before, each.after, toRun.includes(each), tools) }))
      .sort((a, b) => EFFECTS.indexOf(a.kind) - EFFECTS.indexOf(b.kind));
    return { kind, detail: `${changed.length} of ${chosen.length} results change. For ${name}, ${detail}` };
  }

  private async probe(cases: readonly Case[], id: string | undefined, seconds: number): Promise<Probed | Exit> {
    const [input, output] = ["cases", "results"].map((name) => join(this.folder, `${name}-${id ?? "baseline"}`));
    writeFileSync(input, serialize(cases));
    const exit = await runNode(["probe.mjs", input, output], this.folder, { [ACTIVE_MUTANT]: id }, seconds);
    return exit.status === "passed" ? deserialize(readFileSync(output)) : exit;
  }
}
