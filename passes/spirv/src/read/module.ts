import {
  basicBlock,
  changesArithmetic,
  type EntryPoint,
  type Global,
  type Graph,
  type GraphFunction,
  isConstructible,
  isPerSample,
  LIMITS,
  make,
  node,
  type PointerType,
  Sym,
  sharesLocation,
  voidType,
} from "@nanoshade/ir";
import { NO_SPAN } from "@nanoshade/pipeline";
import { BuiltIn, Decoration, Op } from "@nanoshade/spirv-format";
import { vulkanMemoryModel } from "../vulkan-memory-model.ts";
import { decorationIn } from "./annotations.ts";
import { BodyReader } from "./bodies.ts";
import { type DeclaredEntryPoint, readEntryPoints } from "./entry-points.ts";
import { hasFloatDecorations, requireOneWayToControlFloats } from "./float-controls.ts";
import { handleOf, Resource } from "./handles.ts";
import type { Callee } from "./lifter.ts";
import type { FunctionOutline } from "./outline.ts";

const isConstantOpcode = (opcode: number): boolean =>
  (opcode >= Op.ConstantTrue && opcode <= Op.SpecConstantOp) ||
  opcode === Op.Undef ||
  opcode === Op.ConstantCompositeReplicateEXT ||
  opcode === Op.SpecConstantCompositeReplicateEXT;

/** Reads a whole module: its entry points and what they call, or every function if it has no entry point. */
export class ModuleReader extends BodyReader {
  private readonly ioUsedBy = new Map<number, Set<Global>>();
  private readonly lifted = new Map<number, GraphFunction>();

  read(): Graph {
    this.outline();
    this.findFixedConstants();
    const variables = this.declarations.filter((at) => !this.readDeclaration(at));
    this.requireKnownKeys();
    const entryPoints = readEntryPoints(this, this.workgroupSize);
    this.inferUsage();
    for (const at of variables) {
      this.seek(at, 2);
      this.requireOwnStorageClass();
      this.deferRefusal(this.define(-1), this.readVariable);
    }
    const roots = this.entryPoints.length > 0 ? entryPoints.map(({ id }) => id) : [...this.functions.keys()];
    const { order, called: shared } = this.calleesFirst(roots);
    const { lifted } = this;
    this.isLifting = true;
    this.hasOtherArithmetic = entryPoints.some(({ modes }) => modes.some(({ name }) => changesArithmetic(name)));
    this.controlsFloats = this.hasOtherArithmetic || hasFloatDecorations(this);
    requireOneWayToControlFloats(this, entryPoints);
    for (const fn of order) lifted.set(fn.id, this.liftFunction(fn));
    this.declareUnusedHandles();

    const wrappers: GraphFunction[] = [];
    const connected = new Set<Sym>();
    // In WGSL an entry point has one stage, and cannot be called.
    const seen = new Set<number>();
    for (const { id } of entryPoints) (seen.has(id) ? shared : seen).add(id);
    for (const entry of entryPoints) {
      const { id, name } = entry;
      const fn = lifted.get(id) as GraphFunction;
      const entryPoint = this.entryPointOf(entry, fn);
      for (const variable of entryPoint.interface ?? []) connected.add(variable);
      const isShared = shared.has(id);
      const { symbol, parameters, locals, blocks } = isShared ? wrapperOf(fn, name) : fn;
      const entered = {
        symbol,
        name,
        parameters,
        resultIo: undefined,
        entryPoint,
        locals,
        annotations: undefined,
        blocks,
      };
      if (isShared) wrappers.push(entered);
      else lifted.set(id, entered);
    }
    if (entryPoints.length === 0)
      for (const used of this.ioUsedBy.values()) for (const each of used) connected.add(each.symbol);
    const functions = order.map(({ id }) => lifted.get(id) as GraphFunction);
    for (const wrapper of wrappers) functions.push(wrapper);
    // Images and samplers were declared as they were first used.
    const { globals } = this;
    sortAsDeclared(globals);
    for (const variable of this.ioVariables.values()) if (connected.has(variable.symbol)) globals.push(variable);
    const { describe, namedConstants: constants, overrides } = this;
    const graph: Graph = {
      language: "graph",
      source: undefined,
      describe,
      annotations: undefined,
      filters: [],
      structs: [],
      constants,
      overrides,
      globals,
      functions,
    };
    return this.hasVulkanMemoryModel ? vulkanMemoryModel.put(graph, true) : graph;
  }

  /** Reads a type or a constant. A variable must wait until the uses of all are known, and gives false. */
  private readDeclaration(at: number): boolean {
    const opcode = this.seek(at);
    if (opcode === Op.Variable) return false;
    if (isConstantOpcode(opcode)) {
      this.first += 2;
      this.deferRefusal(this.define(-1), this.readConstant);
    } else if (opcode >= Op.TypeVoid && opcode <= Op.TypeFunction) this.deferRefusal(this.define(0), this.readType);
    else this.refuseDeclaration();
    return true;
  }

  /** The functions that the roots reach, each after those that it calls. */
  private calleesFirst(roots: readonly number[]): { order: FunctionOutline[]; called: Set<number> } {
    const order: FunctionOutline[] = [];
    const called = new Set<number>();
    const callsFollowed = new Map<number, number>();
    const FINISHED = -1;
    for (const root of roots) {
      const path = callsFollowed.has(root) ? [] : [root];
      while (path.length > 0) {
        const fn = this.functions.get(path[path.length - 1]) as FunctionOutline;
        const next = callsFollowed.get(fn.id) ?? 0;
        callsFollowed.set(fn.id, next < fn.calls.length ? next + 1 : FINISHED);
        if (next === fn.calls.length) {
          order.push(fn);
          path.pop();
          continue;
        }
        this.seek(fn.calls[next], 2);
        const callee = this.operand(0);
        called.add(callee);
        if (!callsFollowed.has(callee)) path.push(callee);
        else if (callsFollowed.get(callee) !== FINISHED) throw this.unsupported("recursion");
      }
    }
    return { order, called };
  }

  private liftFunction(fn: FunctionOutline): GraphFunction {
    this.seek(fn.at);
    const { span } = this;
    this.define(1);
    const result = this.typeOf(this.id(0));
    if (result !== voidType && !isConstructible(result))
      throw this.unsupported(`a function that returns ${result.name}`);
    if (fn.labels.length === 0) throw this.unsupported("a function that is imported from another module");
    // glslang appends the types of the parameters, as in `light(vf3;f1;`.
    const mangled = this.nameOf(fn.id);
    const name = (mangled.includes("(") ? mangled.slice(0, mangled.indexOf("(")) : mangled) || `function${fn.id}`;
    const symbol = new Sym("function", name, result, span);

    this.enterFunction();
    this.locals = [];
    this.usedIo = new Set();
    const parameters: Callee["parameters"][number][] = [];
    const resources = fn.parameters.map((at, position) => this.liftParameter(at, position, parameters));
    const blocks = this.liftBody(fn, result);
    this.leaveFunction();
    resources.forEach((resource, position) => {
      for (const [view, each] of resource?.views ?? []) parameters.push({ position, symbol: each, view });
    });
    if (resources.some(Boolean)) parameters.sort((a, b) => a.position - b.position);
    this.seek(fn.at);
    if (parameters.length > LIMITS.parameters) throw this.unsupported(`more than ${LIMITS.parameters} parameters`);

    for (const at of fn.calls) for (const used of this.ioUsedBy.get(this.words[at + 3]) ?? []) this.usedIo.add(used);
    this.ioUsedBy.set(fn.id, this.usedIo);
    this.callees.set(fn.id, { symbol, parameters });
    return {
      symbol,
      name,
      parameters: parameters.map((each) => ({ symbol: each.symbol, io: undefined })),
      resultIo: undefined,
      entryPoint: undefined,
      locals: this.locals,
      annotations: undefined,
      blocks,
    };
  }

  /** An image or a sampler gives no parameter yet: it gets one for each way in which the body uses it. */
  private liftParameter(
    at: number,
    position: number,
    parameters: Callee["parameters"][number][],
  ): Resource | undefined {
    this.seek(at);
    const id = this.define(1);
    const name = this.nameOf(id) || `p${id}`;
    const handle = this.handleTypes[this.id(0)];
    if (handle) {
      const resource = new Resource(
        handle,
        this.usage.of(id),
        (type, suffix) => new Sym("parameter", name + suffix, type, NO_SPAN, this.sharingOfParameter(type)),
      );
      this.bindHandle(id, handleOf(resource));
      return resource;
    }
    const type = this.withAccess(this.typeOf(this.id(0)), id);
    if (type.kind !== "pointer" && !isConstructible(type)) throw this.malformed(`a parameter cannot be ${type.name}`);
    const symbol = new Sym("parameter", name, type, NO_SPAN, this.sharingOfParameter(type));
    parameters.push({ position, symbol });
    this.bind(id, make.use(symbol, this.span));
    return undefined;
  }

  /** Its interface is what it uses, and the outputs that the next stage may expect whether they are written or not. */
  private entryPointOf(entry: DeclaredEntryPoint, fn: GraphFunction): EntryPoint {
    this.seek(entry.at);
    if (fn.parameters.length > 0 || fn.symbol.type !== voidType)
      throw this.malformed("an entry point has parameters or a result");
    const used = this.ioUsedBy.get(entry.id) as Set<Global>;
    const variables: Global[] = [];
    for (const variable of used) variables.push(variable);
    for (const id of entry.variables) {
      // Nothing can have read a sample's position, but to list it asks for a run per sample, as its index does.
      const isSamplePosition = decorationIn(this.decorationsOf(id), Decoration.BuiltIn) === BuiltIn.SamplePosition;
      const variable = this.ioVariables.get(isSamplePosition ? this.builtinInput("sample_index") : id);
      if (variable && !used.has(variable) && isExpected(variable)) variables.push(variable);
    }
    sortAsDeclared(variables);
    // Each part of each one may become a variable of its own.
    for (const { symbol } of variables) this.spend(4 * (symbol.type as PointerType).element.size);
    return {
      stage: entry.stage,
      workgroupSize: entry.workgroupSize,
      subgroupSize: undefined,
      // Before version 1.4, a variable may be listed twice.
      interface: variables.filter((each, i) => each !== variables[i - 1]).map(({ symbol }) => symbol),
      modes: entry.modes.length > 0 ? entry.modes : undefined,
    };
  }
}

/** Most lists are in order already, and seeing that is far cheaper. */
function sortAsDeclared(globals: Global[]): void {
  const isSorted = globals.every(({ symbol }, i) => i === 0 || globals[i - 1].symbol.span <= symbol.span);
  if (!isSorted) globals.sort((a, b) => a.symbol.span - b.symbol.span);
}

/** Whether a variable matters though no code uses it: the next stage may want it, or it asks for a run per sample. */
function isExpected({ symbol, io, initializer }: Global): boolean {
  if (isPerSample(io) || sharesLocation(io)) return true;
  const isUnwrittenBuiltin = (io?.foreign || (io?.builtin && io.builtin !== "position")) && !initializer;
  return (symbol.type as PointerType).space === "output" && !isUnwrittenBuiltin;
}

function wrapperOf({ symbol: callee }: GraphFunction, name: string): GraphFunction {
  const { span } = callee;
  const call = make.statement("evaluate", undefined, [node("call", voidType, callee, make.NO_ARGS, span)], span);
  const exit = { kind: "return", value: undefined, targets: make.NO_ARGS, selectors: undefined } as const;
  const block = basicBlock({ phis: [], instructions: [call], merge: undefined, continuing: undefined, exit });
  return { symbol: new Sym("function", name, voidType, span), name, parameters: [], locals: [], blocks: [block] };
}
