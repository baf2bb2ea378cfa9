#!/usr/bin/env node
import { processTerminal } from "./execute.ts";
import { nanoshade } from "./nanoshade.ts";

process.exitCode = await nanoshade(process.argv.slice(2), processTerminal());
