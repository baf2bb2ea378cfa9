import {
  type BasicBlock,
  type Exit,
  type Expression,
  type GraphFunction,
  type Instruction,
  isRelaxed,
  LIMITS,
  type Sym,
} from "@nanoshade/ir";
import { NO_SPAN, SourceError, type Span } from "@nanoshade/pipeline";
import { Capability, FunctionControl, LoopControl, Op, SelectionControl, StorageClass } from "@nanoshade/spirv-format";
import { ExpressionEmitter } from "./expressions.ts";
import type { LineOperands } from "./lines.ts";

/** What is the same for every function of a module. */
export interface ModuleSettings {
  /** The 3 of SPIR-V 1.3. */
  readonly minor: number;
  /** It is there if `OpLine` is wanted. */
  readonly lineOf: LineOperands | undefined;
}

/** Writes one function. */
export class FunctionEmitter extends ExpressionEmitter {
  private labels: readonly number[] = [];
  /** A phi can name a value that is defined further on, so its operands are filled in last. */
  private readonly phiOperands: { readonly at: number; readonly value: Expression }[] = [];

  emit({ symbol, name, parameters, locals, blocks }: GraphFunction, id: number, settings: ModuleSettings): void {
    const { module, writer } = this;
    const result = module.type(symbol.type);
    const types = [result];
    for (const parameter of parameters) types.push(module.type(parameter.symbol.type));
    const signature = writer.declare(Op.TypeFunction, 0, types);
    this.line(symbol.span, settings);
    writer.value(writer.code, Op.Function, result, [FunctionControl.None, signature], id);
    module.name(id, name);
    for (const parameter of parameters) this.define(parameter.symbol, Op.FunctionParameter, []);
    this.labels = blocks.map(() => writer.id());
    for (let position = 0; position < blocks.length; position++) {
      this.act(Op.Label, [this.labels[position]]);
      if (position === 0) for (const local of locals) this.define(local, Op.Variable, [StorageClass.Function]);
      this.block(blocks[position], settings);
    }
    this.act(Op.FunctionEnd, []);
    for (const { at, value } of this.phiOperands) writer.code[at] = this.expression(value);
  }

  private define(symbol: Sym, opcode: number, operands: number[]): void {
    const id = this.value(opcode, symbol.type, operands);
    this.ids.set(symbol, id);
    this.module.name(id, symbol.name);
    if (isRelaxed(symbol)) this.module.relax(id);
  }

  private line(span: Span, { lineOf }: ModuleSettings): void {
    const operands = lineOf?.(span);
    if (operands) this.act(Op.Line, operands);
  }

  private block({ phis, instructions, merge, continuing, exit }: BasicBlock, settings: ModuleSettings): void {
    const { labels } = this;
    for (const { symbol, incoming } of phis) {
      this.define(
        symbol,
        Op.Phi,
        incoming.flatMap(({ from }) => [0, labels[from]]),
      );
      const first = this.writer.code.length - 2 * incoming.length;
      for (const [i, { value }] of incoming.entries()) this.phiOperands.push({ at: first + 2 * i, value });
    }
    for (let i = 0; i < instructions.length; i++) this.instruction(instructions[i], settings);
    if (exit.value) this.line(exit.value.span, settings);
    if (exit.selectors && exit.selectors.length > LIMITS.selectors) {
      throw new SourceError(
        "limit",
        `in SPIR-V a switch can have at most ${LIMITS.selectors} selectors`,
        exit.value?.span,
      );
    }
    const value = exit.value ? this.expression(exit.value) : 0;
    if (merge !== undefined) {
      if (continuing === undefined) this.act(Op.SelectionMerge, [labels[merge], SelectionControl.None]);
      else this.act(Op.LoopMerge, [labels[merge], labels[continuing], LoopControl.None]);
    }
    this.exit(exit, value, settings);
  }

  private instruction(node: Instruction, settings: ModuleSettings): void {
    this.line(node.span, settings);
    switch (node.kind) {
      case "store":
        this.act(
          Op.Store,
          this.accessing(node.args[0], [this.expression(node.args[0]), this.expression(node.args[1])], true),
        );
        break;
      case "let": {
        const [value] = node.args;
        const id = this.expression(value);
        this.ids.set(node.op, id);
        // Other values have no instruction of their own to name.
        if (node.op.span !== NO_SPAN && value.args.length > 0) this.module.name(id, node.op.name);
        if (isRelaxed(node.op) && value.args.length > 0) this.module.relax(id);
        break;
      }
      case "evaluate": {
        const [value] = node.args;
        const id = this.expression(value);
        // A variable alone needs no instruction, but only an instruction makes it statically used.
        if (value.kind === "variable" && id === this.ids.get(value.op)) this.value(Op.AccessChain, value.type, [id]);
        break;
      }
      case "discard":
        if (settings.minor < 6)
          this.writer.requireFrom("SPV_EXT_demote_to_helper_invocation", Capability.DemoteToHelperInvocation);
        this.act(Op.DemoteToHelperInvocation, []);
        break;
    }
  }

  private exit({ kind, targets, selectors = [] }: Exit, value: number, { minor }: ModuleSettings): void {
    const { labels } = this;
    if (kind === "jump") this.act(Op.Branch, [labels[targets[0]]]);
    else if (kind === "branch") this.act(Op.BranchConditional, [value, labels[targets[0]], labels[targets[1]]]);
    else if (kind === "switch") {
      this.act(Op.Switch, [
        value,
        labels[targets[0]],
        ...selectors.flatMap((selector, i) => [selector, labels[targets[i + 1]]]),
      ]);
    } else if (kind === "unreachable") this.act(Op.Unreachable, []);
    else if (kind === "kill") this.act(minor < 6 ? Op.Kill : Op.TerminateInvocation, []);
    else if (kind === "terminate") {
      if (minor < 6) this.writer.useExtension("SPV_KHR_terminate_invocation");
      this.act(Op.TerminateInvocation, []);
    } else if (value) this.act(Op.ReturnValue, [value]);
    else this.act(Op.Return, []);
  }
}
