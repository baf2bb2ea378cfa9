import {
  brokenSize,
  type Constant,
  type Expression,
  type Global,
  isBuffer,
  isIndexable,
  make,
  type PointerType,
  roundUp,
  type Stage,
  type StageIo,
  type StructType,
  type Sym,
  storedType,
  type Tree,
  type TreeFunction,
  type Type,
  Uses,
  voidType,
} from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { keyOf, Substitution } from "@nanoshade/specialize";
import { Layouts, VISIBILITY } from "./layouts.ts";
import type {
  EntryPointInfo,
  LayoutEntry,
  Reflection,
  ResourceInfo,
  StageVariable,
  StructInfo,
  TypeInfo,
} from "./reflection.ts";
import { type Pairs, samplingPairs } from "./sampling.ts";

/** Far above any device's limit. It keeps `@group(4000000000)` from making a list of that length. */
const MAX_GROUP = 1023;

const byBinding = (a: Global, b: Global): number =>
  (a.group ?? 0) - (b.group ?? 0) || (a.binding ?? 0) - (b.binding ?? 0);

/** Describes one module. */
export class Describer {
  private readonly tree: Tree;
  private readonly structs: Set<StructType>;
  private readonly values: Substitution;
  private readonly resources: readonly Global[];
  private readonly pairs: ReadonlyMap<Sym, Pairs>;
  private readonly uses: Uses;
  private readonly visibility = new Map<Sym, number>();

  constructor(tree: Tree, constants: Readonly<Record<string, number>>) {
    this.tree = tree;
    this.structs = new Set(tree.structs);
    this.values = new Substitution(tree.overrides, constants);
    this.resources = tree.globals.filter(({ group }) => group !== undefined).sort(byBinding);
    this.pairs = samplingPairs(tree);
    this.uses = new Uses(tree);
  }

  reflection(): Reflection {
    const { tree, values } = this;
    for (const override of tree.overrides) {
      try {
        if (values.canDefine(override)) values.define(override);
      } catch (error) {
        // A default that cannot be evaluated is no fault until a pipeline relies on it.
        if (!(error instanceof SourceError) || error.code === "override") throw error;
      }
    }
    const entries = tree.functions.filter(({ entryPoint }) => entryPoint);
    const entryPoints = entries.map((fn) => this.entryPoint(fn));
    const layouts = new Layouts(entries.map(({ symbol }) => this.pairs.get(symbol)));
    const resources = this.resources.map((global) =>
      this.resource(global, layouts, this.visibility.get(global.symbol) ?? 0),
    );
    const overrides = tree.overrides
      .filter(({ derived }) => !derived)
      .map((override) => {
        const { symbol, name, initializer } = override;
        return {
          name,
          key: keyOf(override),
          type: symbol.type.name,
          required: !initializer,
          value: this.valueOf(make.use(symbol)),
        };
      });
    const structs: StructInfo[] = [];
    // Describing one structure can add others.
    for (const { name, size, align, members } of this.structs) {
      structs.push({
        name,
        size,
        align,
        members: members.map(({ name, offset, type }) => ({ name, offset, type: this.type(type) })),
      });
    }
    return { entryPoints, resources, structs, overrides };
  }

  private valueOf(expression: Expression): number | undefined {
    return this.values.canApply(expression)
      ? ((this.values.apply(expression) as Constant).op.value as number)
      : undefined;
  }

  private sizeOf(expression: Expression): number | null {
    const size = this.valueOf(expression);
    return size === undefined || brokenSize("workgroup_size", size) ? null : size;
  }

  private type(type: Type): TypeInfo {
    const { name, size, align } = type;
    if (isBuffer(type)) return { name, kind: "buffer", size: type.count, align };
    if (type.kind === "struct") this.structs.add(type);
    if (!isIndexable(type)) return { name, kind: type.kind as TypeInfo["kind"], size, align };
    return {
      name,
      kind: type.kind,
      size,
      align,
      element: this.type(type.element),
      count: type.count || undefined,
      stride: type.stride,
    };
  }

  private resource(global: Global, layouts: Layouts, visibility: number): ResourceInfo {
    const { symbol, name, group = 0, binding = 0 } = global;
    return {
      name,
      group,
      binding,
      type: this.type(storedType(symbol.type)),
      layout: layouts.entryFor(global, visibility),
    };
  }

  private stageVariables(name: string, type: Type, io: StageIo | undefined): StageVariable[] {
    if (type.kind === "struct")
      return type.members.flatMap((member) => this.stageVariables(member.name, member.type, member.io));
    return type === voidType ? [] : [{ name, type: this.type(type), ...io }];
  }

  private entryPoint({ symbol, name, parameters, resultIo, entryPoint }: TreeFunction): EntryPointInfo {
    const stage = entryPoint?.stage as Stage;
    const sizes = entryPoint?.workgroupSize;
    const used = this.uses.reachableFrom(symbol);
    const layouts = new Layouts([this.pairs.get(symbol)]);
    const resources: ResourceInfo[] = [];
    const bindGroups: LayoutEntry[][] = [];
    for (const global of this.resources) {
      if (!used.has(global.symbol)) continue;
      this.visibility.set(global.symbol, (this.visibility.get(global.symbol) ?? 0) | VISIBILITY[stage]);
      const resource = this.resource(global, layouts, VISIBILITY[stage]);
      if (resource.group > MAX_GROUP)
        throw new SourceError("limit", `'@group' can be at most ${MAX_GROUP} here`, global.symbol.span);
      while (bindGroups.length <= resource.group) bindGroups.push([]);
      bindGroups[resource.group].push(resource.layout);
      resources.push(resource);
    }
    const immediate = this.tree.globals.find(
      (global) => (global.symbol.type as PointerType).space === "immediate" && used.has(global.symbol),
    );
    return {
      name,
      stage,
      workgroupSize: sizes && [0, 1, 2].map((axis) => (sizes[axis] ? this.sizeOf(sizes[axis]) : 1)),
      inputs: parameters.flatMap((parameter) =>
        this.stageVariables(parameter.symbol.name, parameter.symbol.type, parameter.io),
      ),
      outputs: this.stageVariables("", symbol.type, resultIo),
      resources,
      bindGroups,
      immediateSize: immediate ? roundUp(4, storedType(immediate.symbol.type).size) : 0,
      overrides: this.tree.overrides.filter((override) => !override.derived && used.has(override.symbol)).map(keyOf),
    };
  }
}
