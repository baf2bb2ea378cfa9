/** Puts every pass with a narrow fault, and its right kin, through a default check: `npx tsx test/planted/measure.ts [NAME...]`. */

import { CheckFailure, checkPass, countStatements, describeReport } from "@nanoshade/testing";
import type { Pass } from "nanoshade";
import { RIGHT_ELSEWHERE, WRONG_ELSEWHERE } from "./elsewhere.ts";
import { RIGHT_RULES, WRONG_RULES } from "./narrow.ts";
import { RIGHT_STRUCTURAL, WRONG_STRUCTURAL } from "./structural.ts";

const filters = process.argv.slice(2);
const groups = {
  wrong: [...WRONG_RULES, ...WRONG_STRUCTURAL, ...WRONG_ELSEWHERE],
  right: [...RIGHT_RULES, ...RIGHT_STRUCTURAL, ...RIGHT_ELSEWHERE],
};

for (const [group, passes] of Object.entries(groups)) {
  for (const pass of passes) {
    const label = `${group} ${pass.name}`;
    if (filters.length > 0 && !filters.some((filter) => label.includes(filter))) continue;
    const start = process.cpuUsage();
    let verdict: string;
    try {
      verdict = `passed: ${describeReport(checkPass(pass as Pass<unknown>))}`;
    } catch (error) {
      if (!(error instanceof CheckFailure)) throw error;
      const { kind, shader, message } = error;
      verdict = shader && group === "wrong" ? `${kind}, in ${countStatements(shader)} statements` : message;
    }
    console.log(`${label}, ${(process.cpuUsage(start).user / 1e6).toFixed(1)} s: ${verdict}`);
  }
}
