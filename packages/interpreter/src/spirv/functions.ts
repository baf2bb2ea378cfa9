/** Function bodies: control flow, calls and memory. Other instructions go to their families. */

import { Op } from "@nanoshade/spirv-format";
import { SCALAR_LAYOUTS } from "../layout.ts";
import type { Operand } from "../machine/assembler.ts";
import { Code } from "../machine/code.ts";
import { type BlockShape, type Copy, Edges, structuredOrder } from "../operations/blocks.ts";
import { lengthOf, load, partPlace, store } from "../operations/places.ts";
import { arithmetic } from "./arithmetic.ts";
import { requireKnownMemoryOperands } from "./classes.ts";
import { composites } from "./composites.ts";
import { cooperation } from "./cooperation.ts";
import { extendedInstructions } from "./glsl.ts";
import { images } from "./images.ts";
import { type Block, type FunctionBody, type Instruction, refusal } from "./module.ts";
import { VariableCompiler } from "./variables.ts";

const FAMILIES = [composites, arithmetic, extendedInstructions, images, cooperation];

const TERMINATORS: readonly number[] = [
  Op.Branch,
  Op.BranchConditional,
  Op.Switch,
  Op.Return,
  Op.ReturnValue,
  Op.Kill,
  Op.TerminateInvocation,
  Op.Unreachable,
];

interface Frame {
  readonly body: FunctionBody;
  readonly label: number;
  readonly parameters: readonly Operand[];
  readonly result: Operand;
  readonly callees: Set<Frame>;
}

/** The labels that an instruction can go to. For a switch, the default is first. */
function targetLabels({ opcode, args }: Instruction): readonly number[] {
  if (opcode === Op.Switch) return args.filter((_, i) => i % 2 === 1);
  return opcode === Op.Branch ? args : opcode === Op.BranchConditional ? args.slice(1, 3) : [];
}

export class FunctionCompiler extends VariableCompiler {
  private readonly frames = new Map<number, Frame>();

  /** Emits a function and all that it calls, and gives its label. */
  protected compileFrom(id: number): number {
    const { label } = this.frameOf(id);
    // A map's iterator also visits what is added on the way.
    for (const frame of this.frames.values()) this.compileFunction(frame);
    this.refuseRecursion();
    return label;
  }

  protected compute(instruction: Instruction): number {
    for (const family of FAMILIES) {
      const result = family(this, instruction);
      if (result !== undefined) return result;
    }
    throw refusal("unsupported", instruction, "cannot be interpreted");
  }

  /** Gives a variable its initializer, or leaves it unspecified. */
  protected initialize({ id, args: [, initializer] }: Instruction): void {
    const place = this.place(id);
    if (initializer === undefined) this.asm.clear(place.offset, place.layout.scalars, "unspecified");
    else store(this.asm, place, this.operand(initializer).at);
  }

  private frameOf(id: number): Frame {
    let frame = this.frames.get(id);
    if (!frame) {
      const body = this.module.functions.get(id);
      if (!body?.blocks.length) throw refusal("malformed", this.module.definitionOf(id), "is called, and has no body");
      const fresh = ({ type }: Instruction): Operand => this.asm.fresh(this.layoutOf(type));
      const parameters = body.parameters.map(fresh);
      frame = { body, label: this.asm.label(), parameters, result: fresh(body.header), callees: new Set() };
      this.frames.set(id, frame);
    }
    return frame;
  }

  /** Takes away functions that nothing calls. Any that remain are in a cycle, or are called from one. */
  private refuseRecursion(): void {
    const callers = new Map([...this.frames.values()].map((frame) => [frame, 0]));
    const count = (frame: Frame, change: number): number => {
      callers.set(frame, (callers.get(frame) as number) + change);
      return callers.get(frame) as number;
    };
    for (const { callees } of this.frames.values()) for (const callee of callees) count(callee, 1);
    const free = [...callers.keys()].filter((frame) => callers.get(frame) === 0);
    for (const { callees } of free) for (const callee of callees) if (count(callee, -1) === 0) free.push(callee);
    for (const [{ body }, left] of callers)
      if (left > 0) throw refusal("malformed", body.header, "is reached by recursion");
  }

  private compileFunction(frame: Frame): void {
    const { asm } = this;
    const { header, parameters, blocks } = frame.body;
    for (const declared of [header, ...parameters]) this.requireKnownDecorations(declared);
    asm.mark(frame.label);
    for (const [i, parameter] of parameters.entries()) this.define(parameter, frame.parameters[i].at);

    const positions = new Map(blocks.map(({ label }, i) => [label, i]));
    const positionOf = (label: number): number => {
      const position = positions.get(label);
      if (position === undefined) throw refusal("malformed", header, `has no block %${label}`);
      return position;
    };
    const shapes = blocks.map((block) => this.shapeOf(block, positionOf));
    const phis = blocks.map((block) => this.phisOf(block));
    const copiesFor = (from: number, to: number): Copy[] =>
      phis[to].map(({ phi, at, incoming }) => {
        const value = incoming.get(blocks[from].label);
        if (value === undefined)
          throw refusal("malformed", phi, `has no value for the edge from %${blocks[from].label}`);
        return { to: at, from: this.operand(value).at, count: this.layoutOf(phi.type).scalars };
      });
    const edges = new Edges(asm, blocks.length, copiesFor);
    for (const position of structuredOrder(shapes)) {
      edges.enter(position);
      for (const instruction of blocks[position].instructions) {
        asm.origin = instruction.at;
        if (TERMINATORS.includes(instruction.opcode)) this.leave(instruction, frame, edges, shapes[position].targets);
        else this.instruction(instruction, frame);
      }
    }
  }

  private shapeOf({ label, instructions }: Block, positionOf: (label: number) => number): BlockShape {
    const last = instructions.at(-1);
    if (!last || instructions.find(({ opcode }) => TERMINATORS.includes(opcode)) !== last) {
      throw refusal(last ? "unsupported" : "malformed", last ?? this.module.definitionOf(label), "cannot end a block");
    }
    const { opcode, args } = instructions.at(-2) ?? last;
    return {
      targets: targetLabels(last).map(positionOf),
      merge: opcode === Op.LoopMerge || opcode === Op.SelectionMerge ? positionOf(args[0]) : undefined,
      continuing: opcode === Op.LoopMerge ? positionOf(args[1]) : undefined,
    };
  }

  /** Gives the phis of a block their registers. `incoming` goes from labels to values. */
  private phisOf({ instructions }: Block): { phi: Instruction; at: number; incoming: Map<number, number> }[] {
    return instructions
      .filter(({ opcode }) => opcode === Op.Phi)
      .map((phi) => {
        const at = this.asm.allocate(this.layoutOf(phi.type).scalars);
        this.define(phi, at);
        const incoming = new Map<number, number>();
        for (let i = 0; i < phi.args.length; i += 2) incoming.set(phi.args[i + 1], phi.args[i]);
        return { phi, at, incoming };
      });
  }

  private leave({ opcode, args }: Instruction, { result }: Frame, edges: Edges, targets: readonly number[]): void {
    const { asm } = this;
    switch (opcode) {
      case Op.Branch:
        edges.jump(targets[0]);
        break;
      case Op.BranchConditional:
        edges.branch(this.operand(args[0]).at, targets);
        break;
      case Op.Switch:
        edges.switch(
          this.operand(args[0]).at,
          args.slice(2).filter((_, i) => i % 2 === 0),
          targets,
        );
        break;
      case Op.Return:
      case Op.ReturnValue:
        if (opcode === Op.ReturnValue) asm.move(result.at, this.operand(args[0]).at, result.layout.scalars);
        asm.emit(Code.Return);
        break;
      case Op.Unreachable:
        asm.trap("OpUnreachable was reached");
        break;
      default:
        asm.emit(Code.Discard, 0, 1);
    }
  }

  private instruction(instruction: Instruction, frame: Frame): void {
    const { asm } = this;
    const { opcode, id, args } = instruction;
    this.requireKnownDecorations(instruction);
    if (opcode === Op.Load || opcode === Op.Store || opcode === Op.CopyMemory) {
      requireKnownMemoryOperands(instruction, opcode === Op.Load ? 1 : 2);
    }
    switch (opcode) {
      case Op.Nop:
      case Op.Phi:
      case Op.LoopMerge:
      case Op.SelectionMerge:
      case Op.ImageTexelPointer:
        break;
      case Op.Variable:
        this.initialize(instruction);
        break;
      case Op.AccessChain:
      case Op.InBoundsAccessChain:
        this.places.set(id, this.accessChain(instruction));
        break;
      case Op.Load:
        this.define(instruction, load(asm, this.place(args[0])));
        break;
      case Op.Store:
        store(asm, this.place(args[0]), this.operand(args[1]).at);
        break;
      case Op.CopyMemory:
        store(asm, this.place(args[0]), load(asm, this.place(args[1])));
        break;
      case Op.ArrayLength:
        this.define(instruction, lengthOf(asm, partPlace(this.place(args[0]), args[1])));
        break;
      case Op.FunctionCall:
        this.define(instruction, this.call(instruction, frame));
        break;
      case Op.DemoteToHelperInvocation:
        asm.emit(Code.Discard);
        break;
      case Op.IsHelperInvocationEXT: {
        const at = asm.allocate(1);
        asm.step((lane) => lane.write(at, "bool", Number(lane.helper)), 1, {
          kind: "whole",
          name: "isHelper",
          operands: [],
          result: { at, layout: SCALAR_LAYOUTS.bool },
        });
        this.define(instruction, at);
        break;
      }
      default:
        // A copy of a pointer keeps the layout of the member that it points into.
        if (opcode === Op.CopyObject && this.module.typeOf(id).opcode === Op.TypePointer) {
          this.places.set(id, this.place(args[0]));
        } else {
          const at = this.compute(instruction);
          if (id) this.define(instruction, at);
        }
    }
  }

  private call(instruction: Instruction, caller: Frame): number {
    const { asm } = this;
    const [callee, ...args] = instruction.args;
    const frame = this.frameOf(callee);
    if (args.length !== frame.parameters.length)
      throw refusal("malformed", instruction, "has the wrong number of arguments");
    caller.callees.add(frame);
    for (const [i, { at, layout }] of frame.parameters.entries())
      asm.move(at, this.operand(args[i]).at, layout.scalars);
    asm.emit(Code.Call, frame.label);
    return asm.snapshot(frame.result.at, frame.result.layout.scalars);
  }
}
