import type { Assembler } from "../machine/assembler.ts";
import { Code, INSTRUCTION_LENGTH } from "../machine/code.ts";
import type { Assembly, Meeting, Step } from "../machine/machine.ts";

/** The number, in the original code, of the instruction or the added step that ends at `pc`. */
export const instructionBefore = (pc: number): number => (pc / INSTRUCTION_LENGTH - 1) >> 1;

const trackedStep =
  (step: Step): Step =>
  (lane, machine) => {
    step(lane, machine);
    machine.tracker?.afterStep(lane, step);
  };

const trackedMeeting = (meeting: Meeting, number: number): Meeting =>
  meeting.scope === "workgroup"
    ? meeting
    : {
        scope: "subgroup",
        act(lanes, machine) {
          machine.tracker?.beforeMeeting();
          meeting.act(lanes, machine);
          machine.tracker?.afterMeeting(lanes, number);
        },
      };

/** The same code, with a step that tells the tracker before each instruction. So the hot loop knows nothing of it. */
export function instrument(asm: Assembler): Assembly {
  const steps: Step[] = [...asm.steps.map(trackedStep), (lane, { tracker }) => tracker?.beforeInstruction(lane)];
  const code = new Int32Array(asm.origins.length * 2 * INSTRUCTION_LENGTH);
  for (let at = 0; at < code.length / 2; at += INSTRUCTION_LENGTH) {
    // The step gives back the fuel that it takes.
    code.set([Code.Step, steps.length - 1, -1], 2 * at);
    code.set(asm.code.subarray(at, at + INSTRUCTION_LENGTH), 2 * at + INSTRUCTION_LENGTH);
  }
  return {
    code,
    origins: asm.origins.flatMap((origin) => [origin, origin]),
    labels: asm.labels.map((at) => 2 * at),
    steps,
    meetings: asm.meetings.map(trackedMeeting),
    tables: asm.tables,
    lockstep: asm.lockstep,
    tracksUnset: asm.tracksUnset,
  };
}
