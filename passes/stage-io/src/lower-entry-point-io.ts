import {
  arrayOf,
  BUILTIN_VALUES,
  Builder,
  type BuiltinValueName,
  changingInterface,
  definePass,
  type EntryPoint,
  type Expression,
  f16,
  f32,
  functionOf,
  type Global,
  globalOf,
  isPerSample,
  moduleWith,
  OVERRIDE_EXPRESSION_FACTS,
  type Parameter,
  pointerTo,
  Scalars,
  type StageIo,
  Sym,
  stageIo,
  type TreeFunction,
  type Type,
  u32,
  voidType,
  withScalar,
} from "@nanoshade/ir";

/** Vulkan passes f16 between stages only with a feature that many devices lack, and f32 holds every f16. */
const passedAs = (type: Type): Type => (type.bit & Scalars.f16 ? withScalar(type, f32) : type);

const asksForEachSample = ({ symbol: { type }, io }: Parameter): boolean =>
  type.kind === "struct" ? type.members.some((member) => isPerSample(member.io)) : isPerSample(io);

/** Builds the function that stands between one entry point and its variables. */
class Wrapper {
  readonly variables: Global[] = [];
  private readonly b = new Builder();
  private readonly entryPoint: EntryPoint;
  /** With those that the entry point's body already uses, since no built-in value may have two variables. */
  private readonly all: Global[];
  private runsPerSample = false;

  constructor(entryPoint: EntryPoint, globals: readonly Global[]) {
    this.entryPoint = entryPoint;
    const listed = entryPoint.interface;
    this.all = listed ? globals.filter(({ symbol }) => listed.includes(symbol)) : [];
  }

  wrap(fn: TreeFunction): TreeFunction[] {
    const { b } = this;
    const { symbol, name } = fn;
    b.span = symbol.span;
    this.runsPerSample =
      fn.parameters.some(asksForEachSample) ||
      this.all.some(
        ({ symbol, io }) => symbol.type.kind === "pointer" && symbol.type.space === "input" && isPerSample(io),
      );
    const body = b.block(() => {
      const args = fn.parameters.map(({ symbol: { name, type }, io }) => this.read(name, type, io));
      const call = b.call(symbol, args);
      if (symbol.type === voidType) b.evaluate(call);
      else this.write(`${name}_result`, b.let(call, "result"), fn.resultIo);
    });
    const { stage, workgroupSize, subgroupSize } = this.entryPoint;
    const entryPoint = { stage, workgroupSize, subgroupSize, interface: this.all.map((variable) => variable.symbol) };
    const parameters = fn.parameters.map((parameter) => ({ symbol: parameter.symbol, io: undefined }));
    const wrapper = symbol.with({ name, type: voidType });
    const { locals, annotations } = fn;
    return [
      functionOf({ symbol, name: `${name}_body`, parameters, locals, annotations }, fn.body),
      functionOf({ symbol: wrapper, name, parameters: [], entryPoint, locals: [], annotations }, body),
    ];
  }

  private read(name: string, type: Type, io: StageIo | undefined): Expression {
    const { b } = this;
    if (type.kind === "struct")
      return b.construct(
        type,
        type.members.map((member) => this.read(member.name, member.type, member.io)),
      );
    if (io?.builtin === "workgroup_index") return this.linearIndex(this.builtin("workgroup_id"), (count) => count);
    if (io?.builtin === "global_invocation_index") {
      const sizes = this.entryPoint.workgroupSize ?? [];
      const invocations = (count: Expression, axis: number) =>
        sizes[axis] ? b.op("*", count, b.convert(sizes[axis], u32)) : count;
      return this.linearIndex(this.builtin("global_invocation_id"), invocations);
    }
    const value = b.load(this.variable(name, passedAs(type), io as StageIo, "input"));
    if (io?.builtin === "position" && this.runsPerSample) return this.atPixelCentre(b.let(value, "at_sample"));
    return value.type === type ? value : b.convert(value, f16);
  }

  /**
   * With a run for each sample, Vulkan's FragCoord is at the sample, and WebGPU's position is still at the centre of
   * the pixel. Depth is linear across the screen, so its slopes lead from the one to the other. Vulkan does not say
   * where w is taken, and lavapipe takes it at the centre already, so w is not moved.
   */
  private atPixelCentre(atSample: Expression): Expression {
    const { b } = this;
    const xy = b.let(b.swizzle(atSample, [0, 1]), "xy");
    const depth = b.let(b.part(atSample, 2), "depth");
    const centre = b.let(b.op("+", b.op("floor", xy), b.constant(f32, 0.5)), "centre");
    const slopes = b.construct(xy.type, [b.op("dpdx", depth), b.op("dpdy", depth)]);
    const depthAtCentre = b.op("+", depth, b.op("dot", slopes, b.op("-", centre, xy)));
    return b.construct(atSample.type, [centre, depthAtCentre, b.part(atSample, 3)]);
  }

  private write(name: string, value: Expression, io: StageIo | undefined): void {
    const { b } = this;
    const { type } = value;
    if (type.kind === "struct") {
      for (let i = 0; i < type.members.length; i++)
        this.write(type.members[i].name, b.part(value, i), type.members[i].io);
      return;
    }
    const passed = passedAs(type);
    b.store(this.variable(name, passed, io as StageIo, "output"), passed === type ? value : b.convert(value, f32));
  }

  private builtin(builtin: BuiltinValueName): Expression {
    return this.b.let(this.read(builtin, BUILTIN_VALUES[builtin].type, { builtin }), builtin);
  }

  /** Vulkan has no linear indices. `extent` gives the size of the grid along an axis, from its number of workgroups. */
  private linearIndex(id: Expression, extent: (workgroups: Expression, axis: number) => Expression): Expression {
    const { b } = this;
    const counts = this.builtin("num_workgroups");
    const along = (axis: number, rest: Expression) =>
      b.op("+", b.part(id, axis), b.op("*", extent(b.part(counts, axis), axis), rest));
    return along(0, along(1, b.part(id, 2)));
  }

  /** Vulkan wants interpolation only between the two stages, and wants it on integer built-in values too. */
  private forVulkan(io: StageIo, type: Type, space: "input" | "output"): StageIo {
    const isInterpolated = this.entryPoint.stage === (space === "input" ? "fragment" : "vertex");
    if (!isInterpolated)
      return io.interpolation ? stageIo({ ...io, interpolation: undefined, sampling: undefined }) : io;
    if (space === "output" || !io.builtin) return io;
    return stageIo({ builtin: io.builtin, interpolation: type.bit & Scalars.integer ? "flat" : undefined });
  }

  private variable(name: string, type: Type, io: StageIo, space: "input" | "output"): Expression {
    // Vulkan's sample mask has a word for each 32 samples.
    const stored = io.builtin === "sample_mask" ? arrayOf(type, 1) : type;
    const pointer = pointerTo(stored, space);
    let variable =
      io.builtin && this.all.find((other) => other.io?.builtin === io.builtin && other.symbol.type === pointer);
    if (!variable) {
      variable = globalOf(new Sym("global", name, pointer), { io: this.forVulkan(io, type, space) });
      this.all.push(variable);
      this.variables.push(variable);
    }
    return stored === type ? this.b.use(variable.symbol) : this.b.part(this.b.use(variable.symbol), 0);
  }
}

/**
 * In some targets an entry point takes and returns nothing: its inputs and outputs are variables. The author's function
 * stays as it is, and a new entry point calls it. That one also converts what Vulkan passes in another form: f16
 * travels as f32, and with a run for each sample, `position` is moved from the sample to the centre of its pixel.
 *
 * Before: `@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { … }`
 * After:  `fn main_body(uv: vec2f) -> vec4f { … } @fragment fn main() { main_result = main_body(uv); }`
 */
export const lowerEntryPointIo = changingInterface(
  ["io-types"],
  definePass({
    name: "lower-entry-point-io",
    summary: "Turns the parameters and results of entry points into input and output variables",
    removes: ["entry-point-signature"],
    introduces: ["io-variable", ...OVERRIDE_EXPRESSION_FACTS],
    run(tree) {
      const globals = [...tree.globals];
      const functions: TreeFunction[] = [];
      for (const fn of tree.functions) {
        if (!fn.entryPoint || (fn.parameters.length === 0 && fn.symbol.type === voidType)) functions.push(fn);
        else {
          const wrapper = new Wrapper(fn.entryPoint, tree.globals);
          functions.push(...wrapper.wrap(fn));
          globals.push(...wrapper.variables);
        }
      }
      return functions.length === tree.functions.length ? tree : moduleWith(tree, { globals, functions });
    },
  }),
);
