import type { Expression, FunctionHeader, Module, PointerType, Stage, Sym } from "@nanoshade/ir";
import { changesArithmetic } from "@nanoshade/ir";
import { NO_SPAN, SourceIndex, spanStart } from "@nanoshade/pipeline";
import { Code } from "../machine/code.ts";
import type { Constants, Executable } from "../machine/executable.ts";
import { store } from "../operations/places.ts";
import { addPorts } from "../operations/ports.ts";
import type { Site } from "../outcome.ts";
import { RunError } from "../outcome.ts";
import { ExpressionCompiler, type Frame } from "./expressions.ts";
import { wiringOf } from "./module.ts";

function locatorFor({ source, describe }: Module<FunctionHeader>): (span: number) => Site {
  let sources: SourceIndex | undefined;
  return (span) => {
    if (span !== NO_SPAN && describe) return { line: 0, column: 0, word: spanStart(span) };
    sources ??= new SourceIndex(source);
    const place = span === NO_SPAN ? undefined : sources.locate(span);
    const { file, line = 0, column = 0 } = place ?? {};
    return file === undefined ? { line, column } : { file, line, column };
  };
}

/** Compiles an entry point and the functions that it calls. Tree and Graph each add their control flow. */
export abstract class EntryPointCompiler<Fn extends FunctionHeader> extends ExpressionCompiler {
  private readonly functions: ReadonlyMap<Sym, Fn>;
  private readonly locate: (span: number) => Site;
  private current: Frame | undefined;

  constructor(module: Module<Fn>, constants: Constants) {
    super(module, constants);
    this.functions = new Map(module.functions.map((fn) => [fn.symbol, fn]));
    this.locate = locatorFor(module);
  }

  protected abstract body(fn: Fn): void;

  compile(symbol: Sym): Executable {
    const entry = this.functionOf(symbol);
    const { asm, holdings, inputs, outputs, overrides, missing, locate } = this;
    const { name, entryPoint } = entry;
    for (const mode of entryPoint?.modes ?? []) {
      if (changesArithmetic(mode.name))
        throw new RunError("unsupported", `the execution mode ${mode.name} cannot be interpreted`);
    }
    const { label, parameters, result } = this.frameOf(symbol);
    for (const [i, { symbol: parameter, io }] of entry.parameters.entries()) {
      addPorts(inputs, parameter.name, parameters[i], wiringOf(io, parameter.type));
    }
    addPorts(outputs, name, result, wiringOf(entry.resultIo, symbol.type));
    for (const variable of entryPoint?.interface ?? []) this.variable(variable);
    // A map's iterator also visits what is added on the way.
    for (const [callee, frame] of this.frames) this.compileFunction(this.functionOf(callee), frame);

    const workgroupSize = [0, 1, 2].map((axis) => this.size(entryPoint?.workgroupSize?.[axis]) ?? 1);
    const subgroupSize = this.size(entryPoint?.subgroupSize);
    const start = asm.label();
    asm.mark(start);
    this.initializeVariables();
    asm.origin = symbol.span;
    asm.emit(Code.Call, label);
    asm.emit(Code.Return);
    const stage = entryPoint?.stage as Stage;
    return {
      name,
      stage,
      assembler: asm,
      start,
      workgroupSize,
      subgroupSize,
      holdings,
      inputs,
      outputs,
      overrides,
      missing,
      locate,
    };
  }

  protected functionOf(symbol: Sym): Fn {
    return this.functions.get(symbol) as Fn;
  }

  protected return(value: Expression | undefined): void {
    const { at, layout } = (this.current as Frame).result;
    if (value) this.asm.move(at, this.value(value), layout.scalars);
    else if (layout.scalars > 0) this.asm.trap("a function ends with no result");
    this.asm.emit(Code.Return);
  }

  private size(expression: Expression | undefined): number | undefined {
    return expression && this.known(expression);
  }

  private compileFunction(fn: Fn, frame: Frame): void {
    const { asm } = this;
    this.current = frame;
    asm.mark(frame.label);
    asm.origin = fn.symbol.span;
    for (const [i, { symbol }] of fn.parameters.entries()) this.values.set(symbol, frame.parameters[i].at);
    for (const local of fn.locals) {
      const { offset, layout } = this.variable(local);
      asm.clear(offset, layout.scalars, "unspecified");
    }
    this.body(fn);
  }

  private initializeVariables(): void {
    for (const { symbol, initializer } of this.ownVariables) {
      const place = this.variable(symbol);
      const isPrivate = (symbol.type as PointerType).space === "private";
      if (initializer) store(this.asm, place, this.value(initializer));
      else this.asm.clear(place.offset, place.layout.scalars, isPrivate ? "zero" : "unspecified");
    }
  }
}
