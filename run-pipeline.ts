import { execute, processTerminal } from "./packages/cli/src/execute.ts";
import { pipelineCommand } from "./packages/cli/src/experiment/command.ts";

process.exitCode = await execute(pipelineCommand, process.argv.slice(2), processTerminal());
