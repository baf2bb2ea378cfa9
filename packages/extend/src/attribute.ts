/** An attribute that extends a language. In the IR it is an annotation. */
import {
  type Annotatable,
  Annotation,
  bool,
  EVERY_NODE,
  Has,
  hasConstruct,
  IR_FAMILY,
  isConstruct,
  mapFunctions,
  type Node,
  type NodeOf,
  type Program,
  Rewriter,
  type Rules,
  rewrite,
  type ScalarType,
  type Statement,
  type Tree,
  type TreeFunction,
  withBody,
} from "@nanoshade/ir";
import type { Context, Fact, Pass } from "@nanoshade/pipeline";
import { mapSymbols } from "@nanoshade/transform";
import { type AddedConstruct, loweringPass } from "./construct.ts";
import type { Arguments, AttributeDefinition, Place } from "./definitions.ts";

type OnStatement = Extract<Place, Statement["kind"]>;

/** Is given a statement without the attribute, and the attribute's arguments. It gives nothing to keep the statement. */
export type AttributeRule<Name extends string, On extends Place, More extends unknown[] = []> = (
  owner: NodeOf<Extract<On, OnStatement>>,
  operands: Arguments<Name>,
  b: Rewriter,
  ...more: More
) => Statement | readonly Statement[] | undefined;

/** What the lowering of an attribute is told beside its statement. */
export interface Surroundings extends Pick<Context, "report"> {
  /** The function that the statement is in, as it was before the pass. */
  readonly fn: TreeFunction;
}

const isOnStatement = (place: Place): place is OnStatement => place !== "function" && place !== "variable";

/** What `defineAttribute` gives. `get` reads its arguments from a statement, a function or the symbol of a variable. */
export class Attribute<Name extends string = string, On extends Place = Place>
  extends Annotation<Arguments<Name>>
  implements AddedConstruct
{
  readonly form = "attribute";
  readonly description: string;
  readonly family = IR_FAMILY;
  readonly within: number;
  readonly partOf: "extended-structure" | undefined;
  readonly removedBy: string;
  readonly introduces: readonly (string | Fact<never>)[];
  readonly on: readonly On[];
  readonly operands: readonly {
    readonly name: Name;
    readonly type: ScalarType;
    readonly default: number | undefined;
  }[];
  readonly byMeaning: Pass<Tree> | undefined;
  readonly expand: (<M extends Program>(module: M) => M) | undefined;
  readonly #check: ((operands: never) => string | undefined) | undefined;

  constructor(definition: AttributeDefinition<Name, On>) {
    super(`@${definition.name}`);
    const { name, on, operands = {}, defaults, hint, meaning } = definition;
    this.description = `the attribute '${this.name}'`;
    this.within = hint ? EVERY_NODE : Has.Extension;
    this.partOf = hint ? undefined : "extended-structure";
    this.removedBy = definition.removedBy ?? `lower-${name}`;
    this.introduces = definition.introduces ?? [];
    this.on = on;
    this.operands = (Object.entries(operands) as [Name, ScalarType][]).map(([name, type]) => ({
      name,
      type,
      default: defaults?.[name],
    }));
    this.#check = definition.check;
    const run = (tree: Tree): Tree => (this.holds(tree) ? this.strip(meaning?.(tree, this) ?? tree) : tree);
    this.byMeaning = meaning && loweringPass(this, run);
    // No Graph has one that is more than a hint.
    this.expand = hint ? undefined : <M extends Program>(module: M) => run(module as Tree) as M;
  }

  private readonly isThis = (construct: object): boolean => construct === this;

  /** Whether a statement has it, or declares a variable that has. */
  readonly node = (node: Node): boolean => isConstruct(node, this.isThis);

  readonly holds = (program: Program): boolean => hasConstruct(program, this.isThis, this.within);

  /** Arguments at the end that have their defaults are left out. */
  override spell(value: Arguments<Name>): string {
    const count = this.operands.findLastIndex((operand) => value[operand.name] !== operand.default) + 1;
    const args = this.operands.slice(0, count).map(({ name, type }) => {
      const number = value[name];
      return type === bool
        ? `${number !== 0}`
        : type.family === "float" && Math.abs(number) >= 2 ** 53
          ? number.toExponential()
          : `${number}`;
    });
    return count === 0 ? this.name : `${this.name}(${args.join(", ")})`;
  }

  /** What its definition's `check` has against these arguments. */
  problemWith(value: Arguments<Name>): string | undefined {
    return this.#check?.(value as never);
  }

  /** Rules for a rewriter that take it off each statement that has it. */
  rules(rule: AttributeRule<Name, On>): Rules {
    const apply = (owner: NodeOf<Extract<On, OnStatement>> & Node, b: Rewriter): Statement | readonly Statement[] => {
      const bare = this.remove(owner);
      return rule(bare, this.get(owner) as Arguments<Name>, b) ?? (bare as Statement);
    };
    return { only: this, ...Object.fromEntries(this.on.filter(isOnStatement).map((kind) => [kind, apply])) };
  }

  /** A pass that removes it from statements by this rule. `checkPass` holds it to the attribute's meaning. */
  lowering(rule: AttributeRule<Name, On, [Surroundings]>): Pass<Tree> {
    if (typeof rule !== "function" || !this.on.every(isOnStatement))
      throw new TypeError(
        `a lowering of '${this.name}' needs a function, and an attribute that stands only on statements`,
      );
    const run = (tree: Tree, context: Context): Tree => {
      const report: Context["report"] = (problem) => context.report(problem);
      let fn: TreeFunction;
      const rewriter = new Rewriter(this.rules((owner, operands, b) => rule(owner, operands, b, { fn, report })));
      const lowered = mapFunctions(tree, (each) => {
        fn = each;
        return withBody(fn, rewriter.visitBlock(fn.body));
      });
      return rewriter.addHelpers?.(lowered) ?? lowered;
    };
    // `checkPass` looks in a pass's source for the numbers that matter to it.
    return loweringPass(this, Object.assign(run, { rules: { [this.on[0]]: rule } }));
  }

  /** The module without it, wherever it stands. */
  strip(tree: Tree): Tree {
    const off = <Owner extends Annotatable>(owner: Owner): Owner => this.remove(owner);
    const bare = mapFunctions(rewrite(this.rules(() => undefined))(tree), off);
    return (this.on as readonly Place[]).includes("variable") ? mapSymbols(bare, off) : bare;
  }
}
