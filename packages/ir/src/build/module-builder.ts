import type { KeysOf } from "@nanoshade/pipeline";
import type { Graph, GraphFunction } from "../graph/graph.ts";
import { brokenSize, STAGES, type Stage, type StageIo, stageIo } from "../interface.ts";
import { brokenGrid, excessOf, LIMITS, MAX_OVERRIDE_ID } from "../limits.ts";
import type { EntryPoint, FunctionHeader, Global, Module, Override, Tree, TreeFunction } from "../module.ts";
import { relaxedIf } from "../precision.ts";
import { Sym } from "../symbol.ts";
import type { Operand } from "../tree/builder.ts";
import { Has } from "../tree/features.ts";
import * as make from "../tree/make.ts";
import type { Constant, Expression } from "../tree/node.ts";
import { arrayOf, isRuntimeArray, structOf } from "../types/composite.ts";
import { i32, u32 } from "../types/numeric.ts";
import {
  type Access,
  type AddressSpace,
  type ArrayType,
  isAbstract,
  isConstructible,
  isHandle,
  pointerTo,
  type ScalarType,
  type StructType,
  sameType,
  Trait,
  type Type,
  voidType,
} from "../types/type.ts";
import type { StageLimit, Surroundings } from "./checked-builder.ts";
import { checkRelaxable, LOCAL_OPTIONS, type LocalOptions } from "./code-builder.ts";
import { type ConstantValue, checkedValue } from "./constants.ts";
import { checkIndex, checkIoWords, checkStorable, StageSide } from "./declarations.ts";
import { FunctionBuilder } from "./function-builder.ts";
import { GotoBuilder } from "./goto-builder.ts";
import { check, checkKeys } from "./misuse.ts";

/** A member, a parameter or a result: a type, or a type with more to say, such as `{ type: f32, location: 0 }`. */
export type Field = Type | ({ readonly type: Type } & StageIo & LocalOptions);

export type Fields = Readonly<Record<string, Field>>;

export interface FunctionOptions<Parameters extends Fields> {
  readonly parameters?: Parameters;
  readonly result?: Field;
}

export interface EntryPointOptions<Parameters extends Fields> extends FunctionOptions<Parameters> {
  readonly stage: Stage;
  /** For a compute shader: one to three numbers or overrides. */
  readonly workgroupSize?: readonly Operand[];
}

export interface GlobalOptions extends LocalOptions {
  readonly space: Exclude<AddressSpace, "function" | "input" | "output">;
  /** For the storage space. "read" by default. */
  readonly access?: Exclude<Access, "write">;
  readonly group?: number;
  readonly binding?: number;
  /** For the private space. */
  readonly initializer?: ConstantValue;
}

export interface OverrideOptions {
  readonly id?: number;
  readonly value?: number | boolean;
}

const fieldKeys = (): object => ({ type: true, ...stageIo({}), ...LOCAL_OPTIONS });
const FUNCTION_OPTIONS: KeysOf<FunctionOptions<Fields>> = { parameters: true, result: true };
const ENTRY_POINT_OPTIONS: KeysOf<EntryPointOptions<Fields>> = {
  parameters: true,
  result: true,
  stage: true,
  workgroupSize: true,
};
const GLOBAL_OPTIONS: KeysOf<GlobalOptions> = {
  space: true,
  access: true,
  group: true,
  binding: true,
  initializer: true,
  relaxed: true,
};
const OVERRIDE_OPTIONS: KeysOf<OverrideOptions> = { id: true, value: true };

export type WriteBody<Body, Parameters> = (
  b: Body,
  parameters: { readonly [Name in keyof Parameters]: Expression },
) => void;

const GLOBAL_SPACES: readonly GlobalOptions["space"][] = [
  "private",
  "workgroup",
  "uniform",
  "storage",
  "immediate",
  "handle",
];

function withinLimits<Checked extends Type>(type: Checked): Checked {
  check(!excessOf(type), `${type.name} is too large, or nests too deeply`);
  return type;
}

function unpack(field: Field): { type: Type; io: StageIo | undefined; relaxed: boolean } {
  if ("kind" in field) return { type: field, io: undefined, relaxed: false };
  checkKeys(field, fieldKeys(), "a member, a parameter or a result");
  const { type, relaxed = false, ...io } = field;
  checkIoWords(io);
  if (relaxed) checkRelaxable(type);
  return { type, io: Object.keys(io).length > 0 ? io : undefined, relaxed };
}

/** Declares what a module holds. A call that would make an invalid program throws `BuildError`. */
abstract class ModuleBuilder<Fn extends FunctionHeader, Body extends { build(write: () => void): Fn }> {
  private readonly base: Module<Fn>;
  private readonly overrides: Override[];
  private readonly globals: Global[];
  private readonly structs: Map<string, StructType>;
  private readonly arrays = new Map<Type, Map<number | undefined, ArrayType>>();
  private readonly constants = new Map<Type, Map<string, Constant>>();
  private readonly functions: Map<Sym, Fn>;
  private readonly symbols: Set<Sym>;
  private readonly names: Set<string>;
  private readonly surroundings: Surroundings;

  /** Starts from nothing, or adds to a module. */
  constructor(base?: Module<Fn>) {
    this.base = base ?? { filters: [], structs: [], constants: [], overrides: [], globals: [], functions: [] };
    const { overrides, globals, structs, functions } = this.base;
    this.overrides = [...overrides];
    this.globals = [...globals];
    this.structs = new Map(structs.map((struct) => [struct.name, struct]));
    this.functions = new Map(functions.map((fn) => [fn.symbol, fn]));
    this.symbols = new Set([...overrides, ...globals].map(({ symbol }) => symbol));
    this.names = new Set([...overrides, ...globals, ...structs, ...functions].map(({ name }) => name));
    const stageLimits = new Map<Sym, StageLimit>();
    this.surroundings = { functions: this.functions, stageLimits, canSee: (symbol) => this.symbols.has(symbol) };
  }

  protected abstract bodyBuilder(header: FunctionHeader, surroundings: Surroundings): Body;

  /** Without a count, it is as long as its buffer. Asking twice gives one object. */
  array(element: Type, count?: number): ArrayType {
    check(element.traits & Trait.FixedSize && !isAbstract(element), `there are no arrays of ${element.name}`);
    check(count === undefined || (Number.isInteger(count) && count > 0), `an array cannot have ${count} elements`);
    const known = this.arrays.get(element) ?? new Map<number | undefined, ArrayType>();
    const type = known.get(count) ?? withinLimits(arrayOf(element, count));
    this.arrays.set(element, known.set(count, type));
    return type;
  }

  /** Asking twice with the same name and members gives one object. */
  struct(name: string, members: Fields): StructType {
    const fields = Object.entries(members).map(([member, field], i, all) => {
      const { type, io, relaxed } = unpack(field);
      check(!relaxed, "a member cannot be marked as relaxed: mark what is loaded from it");
      const fits = type.traits & Trait.FixedSize || (isRuntimeArray(type) && i === all.length - 1);
      check(fits && !isAbstract(type), `the member '${member}' cannot have type ${type.name}`);
      return { name: member, type, io };
    });
    check(fields.length > 0 && fields.length <= LIMITS.members, `a structure cannot have ${fields.length} members`);
    const known = this.structs.get(name);
    const isSame = known?.members.every(
      ({ name, type, io }, i) =>
        name === fields[i]?.name &&
        sameType(type, fields[i].type) &&
        JSON.stringify(io) === JSON.stringify(fields[i].io),
    );
    if (known && isSame && known.members.length === fields.length) return known;
    const type = withinLimits(structOf(name, fields));
    this.claim(name);
    this.structs.set(name, type);
    return type;
  }

  /** Asking twice gives one object. */
  constant(type: Type, value: ConstantValue): Constant {
    const held = checkedValue(type, value);
    const key = JSON.stringify(held, (_, part) => (Object.is(part, -0) ? "-0" : part));
    const known = this.constants.get(type) ?? new Map<string, Constant>();
    const constant = known.get(key) ?? make.constant(type, held);
    this.constants.set(type, known.set(key, constant));
    return constant;
  }

  /** A value that is set when a pipeline is created, which some targets call a specialization constant. */
  override(name: string, type: ScalarType, options: OverrideOptions = {}): Expression {
    checkKeys(options, OVERRIDE_OPTIONS, `the override '${name}'`);
    const { id, value } = options;
    check(type.kind === "scalar" && !isAbstract(type), `an override cannot have type ${type.name}`);
    if (id !== undefined) {
      checkIndex(id, "an override's id", MAX_OVERRIDE_ID + 1);
      check(!this.overrides.some((other) => other.id === id), `two overrides have the id ${id}`);
    }
    const initializer = value === undefined ? undefined : this.constant(type, value);
    const symbol = this.declare(new Sym("override", name, type));
    this.overrides.push({ symbol, name, id, initializer });
    return make.use(symbol);
  }

  /** A variable or a resource. Gives a pointer to it. Textures and samplers are in the "handle" space. */
  global(name: string, type: Type, options: GlobalOptions): Expression {
    checkKeys(options, GLOBAL_OPTIONS, `the global '${name}'`);
    const { space, access, group, binding, initializer, relaxed } = options;
    check(GLOBAL_SPACES.includes(space), `a global cannot be in the space '${space}'`);
    check(
      access === undefined || access === "read" || access === "read_write",
      `a buffer cannot have the access '${access}'`,
    );
    check(access === undefined || space === "storage", "only a storage buffer has an access mode");
    check(initializer === undefined || space === "private", "only a private variable has an initializer");
    const pointer = pointerTo(type, space, access);
    checkStorable(pointer);
    if (relaxed) checkRelaxable(type);
    if (space === "storage" || space === "uniform" || space === "handle") {
      checkIndex(group, `the group of '${name}'`);
      checkIndex(binding, `the binding of '${name}'`);
    } else check(group === undefined && binding === undefined, `a ${space} variable has no binding`);
    const value = initializer === undefined ? undefined : this.constant(type, initializer);
    const symbol = this.declare(relaxedIf(relaxed, new Sym("global", name, pointer)));
    this.globals.push({ symbol, name, group, binding, initializer: value });
    return make.use(symbol);
  }

  /** Gives the symbol to `call` it by. A function can call those that were finished before it. */
  function<const Parameters extends Fields = Record<never, Field>>(
    name: string,
    options: FunctionOptions<Parameters>,
    write: WriteBody<Body, Parameters>,
  ): Sym {
    checkKeys(options, FUNCTION_OPTIONS, `the function '${name}'`);
    const header = this.header(name, options, undefined);
    const hasIo = header.resultIo || header.parameters.some(({ io }) => io);
    check(!hasIo, `'${name}' is not an entry point, so it has no builtins or locations`);
    return this.define(header, write);
  }

  entryPoint<const Parameters extends Fields = Record<never, Field>>(
    name: string,
    options: EntryPointOptions<Parameters>,
    write: WriteBody<Body, Parameters>,
  ): Sym {
    checkKeys(options, ENTRY_POINT_OPTIONS, `the entry point '${name}'`);
    const { stage, workgroupSize: sizes = [] } = options;
    check(STAGES.includes(stage), `'${stage}' is not a stage`);
    const isCompute = stage === "compute";
    check(
      isCompute ? sizes.length >= 1 && sizes.length <= 3 : sizes.length === 0,
      "a compute shader, and no other, has one to three workgroup sizes",
    );
    const header = this.header(name, options, { stage, workgroupSize: isCompute ? this.sizes(sizes) : undefined });
    const [inputs, outputs] = [new StageSide(stage, "inputOf"), new StageSide(stage, "outputOf")];
    for (const { symbol, io } of header.parameters) inputs.add(symbol.name, symbol.type, io);
    if (header.symbol.type !== voidType) outputs.add("result", header.symbol.type, header.resultIo);
    check(stage !== "vertex" || outputs.has("position"), "a vertex shader must return 'position'");
    return this.define(header, write);
  }

  protected contents(): Module<Fn> {
    const { base, overrides, globals, structs, functions } = this;
    return {
      ...base,
      structs: [...structs.values()],
      overrides: [...overrides],
      globals: [...globals],
      functions: [...functions.values()],
    };
  }

  private sizes(sizes: readonly Operand[]): Expression[] {
    const type = sizes.find((size) => typeof size !== "number")?.type ?? u32;
    const values = sizes.map((size) => {
      const value = typeof size === "number" ? this.constant(type, size) : size;
      const isEarly = !(value.has & Has.Runtime) && value.type === type && (type === u32 || type === i32);
      check(isEarly, "workgroup sizes are numbers, or overrides of one integer type");
      const problem = value.kind === "constant" ? brokenSize("workgroup_size", value.op.value as number) : undefined;
      check(!problem, problem ?? "");
      return value;
    });
    check(!brokenGrid(values), brokenGrid(values) ?? "");
    return values;
  }

  private header(name: string, options: FunctionOptions<Fields>, entryPoint: EntryPoint | undefined): FunctionHeader {
    const parameters = Object.entries(options.parameters ?? {}).map(([parameter, field]) => {
      const { type, io, relaxed } = unpack(field);
      check(isConstructible(type) || isHandle(type) || type.kind === "pointer", `${type.name} cannot be passed`);
      return { symbol: relaxedIf(relaxed, new Sym("parameter", parameter, type)), io };
    });
    check(parameters.length <= LIMITS.parameters, `a function can have at most ${LIMITS.parameters} parameters`);
    const { type, io, relaxed } = unpack(options.result ?? voidType);
    check(type === voidType || isConstructible(type), `${type.name} cannot be returned`);
    check(!relaxed, "a result cannot be marked as relaxed: mark the value that is returned");
    return { symbol: new Sym("function", name, type), name, parameters, resultIo: io, entryPoint, locals: [] };
  }

  private define<Parameters>(header: FunctionHeader, write: WriteBody<Body, Parameters>): Sym {
    this.claim(header.name);
    const b = this.bodyBuilder(header, this.surroundings);
    const values = Object.fromEntries(header.parameters.map(({ symbol }) => [symbol.name, make.use(symbol)]));
    try {
      this.functions.set(
        header.symbol,
        b.build(() => write(b, values as Record<keyof Parameters, Expression>)),
      );
    } catch (error) {
      // The caller may try again.
      this.names.delete(header.name);
      throw error;
    }
    return header.symbol;
  }

  private claim(name: string): void {
    check(!this.names.has(name), `'${name}' is declared twice`);
    this.names.add(name);
  }

  private declare(symbol: Sym): Sym {
    this.claim(symbol.name);
    this.symbols.add(symbol);
    return symbol;
  }
}

/** Builds a module of structured functions. */
export class TreeModuleBuilder extends ModuleBuilder<TreeFunction, FunctionBuilder> {
  protected bodyBuilder(header: FunctionHeader, surroundings: Surroundings): FunctionBuilder {
    return new FunctionBuilder(header, surroundings);
  }

  finish(): Tree {
    return { ...this.contents(), language: "tree" };
  }
}

/** Builds a module of functions that are made of blocks and jumps. */
export class GraphModuleBuilder extends ModuleBuilder<GraphFunction, GotoBuilder> {
  protected bodyBuilder(header: FunctionHeader, surroundings: Surroundings): GotoBuilder {
    return new GotoBuilder(header, surroundings);
  }

  finish(): Graph {
    return { ...this.contents(), language: "graph" };
  }
}
