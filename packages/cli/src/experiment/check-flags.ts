/** The flags of `--check`. They are apart from its code, so that showing them loads none of the tester. */
export const CHECK_FLAGS = {
  check: { type: "boolean" },
  seeds: { type: "string" },
  weight: { type: "string", multiple: true },
  inputs: { type: "string" },
  effort: { type: "string" },
} as const;

export const CHECK_USAGE = `\
      --check               check that the passes keep behaviour, on the shaders named or else on generated ones,
                            and name the first pass that does not
      --seeds FROM..TO      the generated programs to try, TO left out (default: 0..300), or one seed to replay
      --weight FEATURE=N    generate N times as much of a feature, such as loops=3 or textures=0
      --effort N            scales the search for where the passes fire (default: the seeds over 300, up to 1)
      --inputs N            the inputs to run each entry point on (default: 2, or 20 for a shader that is named)`;

export interface CheckFlags {
  readonly seeds?: string;
  readonly weight?: readonly string[];
  readonly inputs?: string;
  readonly effort?: string;
}
