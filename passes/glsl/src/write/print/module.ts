/** Prints a whole shader. */

import type { Parameter } from "@nanoshade/ir";
import {
  type AddressSpace,
  type ConstDeclaration,
  type EntryPoint,
  Has,
  make,
  numberOf,
  type PointerType,
  type StructType,
  type Sym,
  type TreeFunction,
  voidType,
} from "@nanoshade/ir";
import { declareUniforms, describeSampler, globalText, membersText } from "./globals.ts";
import { listText, type Printer } from "./printer.ts";
import { EXCHANGE_HELPER } from "./spellings.ts";
import { localText, printScope, printStatements } from "./statements.ts";
import { typeText } from "./types.ts";
import { constantText, meetConstant } from "./values.ts";

/** WebGPU's points are one pixel across, while WebGL's have no size until they are given one. */
const needsPointSize = ({ stage, tree }: Printer): boolean =>
  stage === "vertex" && !tree.globals.some(({ io }) => io?.foreign === "point_size");

function printFunction(p: Printer, { symbol, parameters, locals, body, entryPoint }: TreeFunction): void {
  p.room.moveTo(symbol.span);
  const start = `${typeText(p, symbol.type)} ${p.names.of(symbol)}`;
  const parameterText = ({ symbol }: Parameter): string =>
    (symbol.type.kind === "pointer" ? "inout " : "") + localText(p, symbol);
  const printBody = (): void => {
    for (const local of locals) p.lines.add(`${localText(p, local)};`);
    if (entryPoint && needsPointSize(p)) p.lines.add("gl_PointSize = 1.0;");
    printStatements(p, body.args);
    // GLSL insists on a return, even in a function that never ends.
    if (symbol.type !== voidType && !(body.has & Has.Return))
      printStatements(p, [make.statement("return", undefined, [make.zero(symbol.type)], symbol.span)]);
  };
  printScope(p, () => `${start}(${listText(p, parameters.map(parameterText))}) `, printBody, "}");
  p.lines.blank();
}

function exchangeHelperText(p: Printer, result: StructType): string {
  const [type, scalar] = [typeText(p, result), typeText(p, result.members[0].type)];
  return `${type} ${EXCHANGE_HELPER}(${scalar} old, ${scalar} expected) {\n  return ${type}(old, old == expected);\n}`;
}

/** The constants at module scope that are used, each after those that it names. */
function constantLines(p: Printer, declared: readonly ConstDeclaration[]): string[] {
  const open = new Set(declared.map(({ symbol }) => symbol));
  const lines: string[] = [];
  const declare = (symbol: Sym): void => {
    if (!open.delete(symbol)) return;
    p.usedConstants.clear();
    p.room.moveTo(symbol.span);
    const line = p.room.take(`${constantText(p, symbol, () => p.names.of(symbol))};`);
    for (const named of [...p.usedConstants]) declare(named);
    lines.push(line);
  };
  for (const { symbol } of declared.filter(({ symbol }) => p.usedConstants.has(symbol))) declare(symbol);
  return lines;
}

function settingLines(p: Printer, { workgroupSize, modes = [] }: EntryPoint): string[] {
  if (!p.isVulkan) return ["precision highp float;", "precision highp int;"];
  if (!workgroupSize)
    return modes.some(({ name }) => name === "EarlyFragmentTests") ? ["layout(early_fragment_tests) in;"] : [];
  return [
    `layout(${workgroupSize.map((size, axis) => `local_size_${"xyz"[axis]} = ${numberOf(size)}`).join(", ")}) in;`,
  ];
}

/** One attempt to print a shader. */
export function moduleText(p: Printer, entryPoint: EntryPoint): string {
  const { tree, names, room } = p;
  // Printing can add tables, and is then done again.
  const constants = [...tree.constants, ...p.tables.added].filter(({ symbol, value }) =>
    meetConstant(p, symbol, value),
  );
  declareUniforms(p);
  for (const fn of tree.functions) printFunction(p, fn);

  const declarations = (...spaces: AddressSpace[]): string[] =>
    tree.globals
      .filter(({ symbol }) => spaces.includes((symbol.type as PointerType).space))
      .map((global) => {
        room.moveTo(global.symbol.span);
        return room.take(globalText(p, global));
      });
  const samplers = p.samplers.all.map((each) => describeSampler(p, each));
  const variables = [
    ...declarations("uniform", "immediate", "storage").map((block) => [block]),
    [...declarations("handle"), ...samplers.map(({ type, name }) => `uniform highp ${type} ${name};`)],
    [...declarations("input"), ...declarations("output")],
    declarations("workgroup", "private"),
  ];
  const helpers = [...p.exchanges].map((result) => [exchangeHelperText(p, result)]);
  const usedConstants = constantLines(p, constants);
  const structs = [...p.usedStructs.keys()].map((struct) => [`struct ${names.of(struct)} ${membersText(p, struct)};`]);
  const extensions = [...p.extensions].sort().map((name) => `#extension ${name} : require`);
  const directives = [p.isVulkan ? "#version 450" : "#version 300 es", ...extensions];

  return [
    directives,
    settingLines(p, entryPoint),
    ...structs,
    usedConstants,
    ...variables,
    ...helpers,
    [p.lines.text()],
  ]
    .map((section) => section.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}
