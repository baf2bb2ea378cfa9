import { execute, processTerminal } from "./packages/cli/src/execute.ts";
import { experimentCommand } from "./packages/cli/src/experiment/command.ts";

process.exitCode = await execute(experimentCommand, process.argv.slice(2), processTerminal());
