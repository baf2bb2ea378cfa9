/** A case on which an oracle, not the compiler, is wrong. It excuses one exact symptom, and no other failure. */
export interface OracleFault {
  readonly suite: string;
  readonly id: string;
  /** Text that the failure's detail contains. */
  readonly symptom: string;
  readonly reason: string;
}

export const ORACLE_FAULTS: readonly OracleFault[] = [
  {
    suite: "wgsl-traps:dawn",
    id: "loop-var-zero-init.wgsl",
    symptom: "from byte 4: expected [6, 6, 33], got [10, 10, 33]",
    reason: "Dawn on Vulkan does not zero an uninitialised var again on each trip of a loop, as WGSL requires",
  },
  {
    suite: "generated:gpu",
    id: "seed 2245",
    symptom: "traces0[3] was 7419168, and is now 894922849",
    reason: "lavapipe gives 1 for FindSMsb of -2 if that was converted from a clamped float, and 0 if it was loaded",
  },
];
