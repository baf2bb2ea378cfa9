/** A statement, an expression or a builtin that extends a language. In the IR each use is a `builtin` node. */
import {
  type AddedOperation,
  addBinding,
  type Block,
  type Builder,
  Builtin,
  type BuiltinCall,
  type Expression,
  type Graph,
  Has,
  hasNode,
  IR_FAMILY,
  make,
  type Node,
  type Program,
  type Rewriter,
  type Row,
  type Rules,
  rewrite,
  type Statement,
  sameType,
  type Tree,
  u32,
  voidType,
} from "@nanoshade/ir";
import type { Fact, Pass } from "@nanoshade/pipeline";
import { type BufferSlot, variableFor } from "./buffers.ts";
import { type AddedConstruct, loweringPass, sitesIn } from "./construct.ts";
import type { Effects, Heading, Lowering, Replacement, Site } from "./definitions.ts";
import { expandInGraph } from "./graphs.ts";
import { requireNoJump, requireStatedEffects } from "./meaning.ts";
import { describeSlot, fits, type OverloadTypes } from "./signatures.ts";

/** One overload, and the builtin that its uses have as their `op`. */
export interface Variant extends OverloadTypes {
  readonly builtin: Builtin;
}

type ByName = Readonly<Record<string, Expression | Block>>;

/** A definition that has been checked. */
export interface Description<Operands, Result> extends Heading {
  readonly form: "statement" | "expression" | "builtin";
  readonly overloads: readonly OverloadTypes[];
  readonly buffers: readonly BufferSlot[];
  readonly effects: Effects;
  readonly isKeyword: boolean;
  readonly hasBlock: boolean;
  readonly check: ((operands: never) => string | undefined) | undefined;
  readonly meaning?: Lowering<Operands, Result>;
  readonly kernelFor?: (overload: OverloadTypes) => Row["whole"];
}

/** What can take the place of a node that a construct makes. */
type InPlaceOf<Made> = Made extends Expression ? Expression : Replacement;

/** What `defineStatement`, `defineExpression` and `defineBuiltin` give. `Made` is the kind of node that a use is. */
export class Operation<
  Operands = unknown,
  Made extends Statement | Expression = Statement | Expression,
  BufferName extends string = string,
> implements AddedConstruct
{
  readonly form: "statement" | "expression" | "builtin";
  readonly name: string;
  readonly description: string;
  readonly family = IR_FAMILY;
  readonly within = Has.Extension;
  readonly partOf: "extended-operation" | "extended-structure";
  readonly removedBy: string;
  readonly introduces: readonly (string | Fact<never>)[];
  readonly isKeyword: boolean;
  readonly hasBlock: boolean;
  readonly effects: Effects;
  readonly buffers: readonly BufferSlot[];
  readonly variants: readonly Variant[];
  readonly byMeaning: Pass<Tree> | undefined;
  readonly expand: (<M extends Program>(module: M) => M) | undefined;
  readonly #check: Description<Operands, unknown>["check"];

  constructor(given: Description<Operands, InPlaceOf<Made>>) {
    const { name, form, hasBlock, meaning } = given;
    this.form = form;
    this.name = name;
    this.description = `the ${form} '${name}'`;
    this.partOf = hasBlock ? "extended-structure" : "extended-operation";
    this.removedBy = given.removedBy ?? `lower-${name}`;
    this.introduces = given.introduces ?? [];
    this.isKeyword = given.isKeyword;
    this.hasBlock = hasBlock;
    this.effects = given.effects;
    this.buffers = given.buffers;
    this.#check = given.check;
    this.variants = given.overloads.map((overload) => ({
      ...overload,
      builtin: new Builtin(name, "function", { ...this.rowFor(overload), whole: given.kernelFor?.(overload) }),
    }));
    const run = meaning && this.replacing(meaning, true);
    this.byMeaning = run && loweringPass(this, run);
    this.expand =
      run &&
      (<M extends Program>(module: M) =>
        (module.language === "tree" ? run(module) : expandInGraph(module as Graph, this)) as M);
  }

  /** Whether a node is a use of it. */
  readonly node = (node: Node): boolean => {
    const isStatement = node.kind === "extended" || (node.kind === "evaluate" && this.form === "statement");
    const call = isStatement ? node.args[0] : node;
    return call.kind === "builtin" && call.op.row.added?.construct === this;
  };

  readonly holds = (program: Program): boolean => hasNode(program, this.within, this.node);

  /** The operands of a use by name, and nothing for any other node. */
  match(node: Node): Operands | undefined {
    if (!this.node(node) || (this.form === "statement" && node.kind === "builtin")) return undefined;
    const { args } = (node.kind === "builtin" ? node : node.args[0]) as BuiltinCall;
    return this.named(args, node.kind === "extended" ? node.args[1] : undefined);
  }

  /** Makes a use. A statement is given back and not added, so return it from a rule or give it to `b.emit`. */
  make(b: Builder, operands: Operands): Made {
    const byName = operands as ByName;
    const args = this.names.map((name) => {
      if (byName?.[name]?.type === undefined) throw new TypeError(`'${this.name}' needs an expression as '${name}'`);
      return byName[name] as Expression;
    });
    const variant = this.variants.find(({ builtin }) => builtin.row.added?.overloadFor(args));
    if (!variant) {
      const known = this.variants.map(
        ({ operands }) => `(${[...operands, ...this.buffers].map(describeSlot).join(", ")})`,
      );
      throw new TypeError(
        `'${this.name}' takes ${known.join(" or ")}, not (${args.map(({ type }) => type.name).join(", ")})`,
      );
    }
    const call = b.op(variant.builtin, ...args);
    if (this.form !== "statement") return call as Made;
    if (!this.hasBlock) return make.statement("evaluate", undefined, [call], b.span) as Made;
    if (byName.body?.kind !== "block") throw new TypeError(`'${this.name}' needs a block as 'body'`);
    return make.statement("extended", undefined, [call as BuiltinCall, byName.body], b.span) as Made;
  }

  /** For a pass that makes uses: the module with its buffers declared, and a pointer to each by name. */
  declareBuffers<M extends Program>(module: M): { module: M; buffers: Readonly<Record<BufferName, Expression>> } {
    let declared = module;
    const buffers: Record<string, Expression> = {};
    for (const slot of this.buffers) {
      const global = variableFor(this.name, slot, declared.globals);
      if (!declared.globals.includes(global))
        declared = addBinding(declared, global.symbol, { group: slot.group, binding: slot.binding });
      buffers[slot.name] = make.use(global.symbol);
    }
    return { module: declared, buffers: buffers as Record<BufferName, Expression> };
  }

  /** Rules for a rewriter that see only its uses. As in any rule, the operands have not been evaluated. */
  rules(rule: (operands: Operands, b: Rewriter, use: Made) => InPlaceOf<Made> | undefined): Rules {
    const kind = this.hasBlock ? "extended" : this.form === "statement" ? "evaluate" : "builtin";
    return { only: this, [kind]: (use: Made, b: Rewriter) => rule(this.match(use) as Operands, b, use) };
  }

  /** A pass that removes every use in this way. `checkPass` holds it to the construct's meaning. */
  lowering(lower: Lowering<Operands, InPlaceOf<Made>>): Pass<Tree> {
    if (typeof lower !== "function") throw new TypeError(`a lowering of '${this.name}' must be a function`);
    return loweringPass(this, this.replacing(lower, false));
  }

  /** What its definition's `check` has against the operands that are written out. */
  problemWith(args: readonly Expression[]): string | undefined {
    return this.#check?.(this.named(args, undefined) as never);
  }

  private get names(): string[] {
    return [...this.variants[0].operands, ...this.buffers].map(({ name }) => name);
  }

  private named(args: readonly Expression[], body: Block | undefined): Operands {
    const { names } = this;
    return { ...Object.fromEntries(args.map((arg, i) => [names[i], arg])), ...(body && { body }) } as Operands;
  }

  private rowFor({ operands, result }: OverloadTypes): Row {
    const slots = [...operands, ...this.buffers];
    const accesses = slots.map(({ access }) => access);
    const { acts, collective, varies } = this.effects;
    const effect = acts || this.hasBlock || collective === "barrier" || accesses.includes("writes");
    const memory = effect ? Has.Effect | Has.Read : accesses.includes("reads") ? Has.Read : 0;
    const overload = { result, parameters: [], scalar: u32 };
    const added: AddedOperation = {
      construct: this,
      // A pipeline is created long after lowering, so not even a builtin may stand in the initializer of an override.
      features: Has.Extension | Has.Runtime | memory | (collective ? Has.Collective : 0),
      accesses,
      arity: operands.length,
      isKeyword: this.isKeyword,
      overloadFor: (args) =>
        args.length === slots.length && args.every((arg, i) => fits(arg, slots[i])) ? overload : undefined,
    };
    const stages = this.effects.stages ?? (collective && STAGES_OF[collective]);
    const differs = varies || (collective && collective !== "barrier");
    const mayIgnore = effect || undefined;
    return {
      added,
      foreign: true,
      effect: mayIgnore,
      mayIgnore,
      collective,
      stages,
      varies: differs ? "invocation" : undefined,
    };
  }

  private replacing(lower: Lowering<Operands, InPlaceOf<Made>>, isMeaning: boolean): (tree: Tree) => Tree {
    const run = (tree: Tree): Tree => {
      const siteOf = sitesIn(tree);
      const rules = this.rules(
        (_, b, use) => this.replace(use, b, siteOf(b.span), lower, isMeaning) as InPlaceOf<Made>,
      );
      return rewrite(rules)(tree);
    };
    // `checkPass` looks in a pass's source for the numbers that matter to it.
    return Object.assign(run, { rules: { [this.name]: lower } });
  }

  private replace(
    use: Made,
    b: Builder,
    site: Site,
    lower: Lowering<Operands, unknown>,
    isMeaning: boolean,
  ): Expression | [] {
    const { name } = this;
    const call = (use.kind === "builtin" ? use : use.args[0]) as BuiltinCall;
    const body = use.kind === "extended" ? use.args[1] : undefined;
    const operands = this.named(b.pinAll(call.args), body);
    let value: Expression | undefined;
    const code = b.block(() => {
      const given = lower(operands, b, site);
      if (call.type !== voidType) value = given as Expression;
      else for (const statement of statementsIn(name, given)) b.emit(statement);
    });
    if (call.type !== voidType && !(value?.type && sameType(value.type, call.type)))
      throw new TypeError(
        `what stands for '${name}' must be ${call.type.name}, but is ${value?.type?.name ?? "no expression"}`,
      );
    requireNoJump(name, code);
    const stated = (call.op.row.added as AddedOperation).features | (body?.has ?? 0);
    if (isMeaning) requireStatedEffects(name, stated, value ? [code, value] : [code]);
    for (const statement of code.args) b.emit(statement);
    return value ?? [];
  }
}

function statementsIn(name: string, given: unknown): Statement[] {
  const all = [(given ?? []) as Statement].flat();
  if (all.every((each) => each?.type === voidType && Array.isArray(each.args))) return all;
  throw new TypeError(`what stands for '${name}' must be statements, such as template.statements(b) gives`);
}

const STAGES_OF = {
  barrier: ["compute"],
  derivative: ["fragment"],
  subgroup: ["compute", "fragment"],
} as const;

export const operationsAmong = (constructs: readonly AddedConstruct[]): Operation[] =>
  constructs.filter((construct) => construct instanceof Operation);
