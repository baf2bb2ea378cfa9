import { type Command, ExitCode, type Terminal } from "./command.ts";
import { execute } from "./execute.ts";

/** Each command is loaded only when it is used, which keeps the others quick to start. */
const COMMANDS = new Map<string, { readonly summary: string; load(): Promise<Command> }>([
  [
    "compile",
    {
      summary: "translate shaders to another language",
      load: async () => (await import("./compile.ts")).compileCommand,
    },
  ],
  [
    "check",
    { summary: "report what is wrong with shaders", load: async () => (await import("./check.ts")).checkCommand },
  ],
  [
    "reflect",
    {
      summary: "describe a shader's entry points and resources",
      load: async () => (await import("./reflect.ts")).reflectCommand,
    },
  ],
  [
    "types",
    {
      summary: "write the TypeScript declarations of shaders",
      load: async () => (await import("./types.ts")).typesCommand,
    },
  ],
  ["run", { summary: "run a shader on the CPU", load: async () => (await import("./run/command.ts")).runCommand }],
  [
    "reduce",
    {
      summary: "shrink a shader while it still shows a fault",
      load: async () => (await import("./reduce.ts")).reduceCommand,
    },
  ],
  [
    "pipeline",
    {
      summary: "run chosen passes, and watch them work",
      load: async () => (await import("./experiment/command.ts")).pipelineCommand,
    },
  ],
]);

const USAGE = `Usage: nanoshade COMMAND [options]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join("\n")}

'nanoshade COMMAND --help' lists a command's options.
Exit codes: 0 for success, 1 for an invalid shader, 2 for a bad command line or file, 3 for a fault in a pass.
`;

export async function nanoshade([name, ...args]: readonly string[], terminal: Terminal): Promise<number> {
  const command = COMMANDS.get(name);
  if (command) return execute(await command.load(), args, terminal);
  if (name === "--help" || name === "-h" || name === "help") {
    terminal.out(USAGE);
    return ExitCode.Success;
  }
  terminal.err(name === undefined ? USAGE : `error: there is no command '${name}'\n\n${USAGE}`);
  return ExitCode.Usage;
}
