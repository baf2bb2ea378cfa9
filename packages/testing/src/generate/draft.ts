import { type Extension, type TextureType, type Type, words } from "@nanoshade/ir";
import { Random } from "../random.ts";
import { Scope } from "./scope.ts";
import type { Helper } from "./site.ts";
import { FEATURES, type Feature, type GeneratorOptions, UNPORTABLE } from "./weights.ts";

/** Names that passes and printers make up, names with a meaning elsewhere, and names outside ASCII. */
const AWKWARD_NAMES = words(`
  both either table indexed loaded copied result main_body main_result local_invocation_index i_1 v_1 t _a a__b
  position flat vertex location gl_Position float int constructor toString valueOf réflexion Δt 値 𐰓𐰏𐰇`);

/** Builtins that the generator's own patterns do not call, so a program may take their names. */
const SPARE_BUILTINS = words("step length mix sign distance reflect normalize cross saturate firstLeadingBit");

/** Features that every program needs some of. */
const STAPLES = new Set<Feature>(["compute", "vertex", "fragment", "operators"]);

/** A module that is being written. */
export class Draft {
  readonly random: Random;
  readonly portable: boolean;
  readonly size: number;
  readonly weights: Record<Feature, number>;
  readonly scope = new Scope();
  readonly declarations: string[] = [];
  readonly extensions = new Set<Extension>();
  /** The constructible types that this program uses. There are few, so that values and places often match. */
  readonly types: Type[] = [];
  readonly helpers: Helper[] = [];
  readonly textures: { readonly name: string; readonly type: TextureType }[] = [];
  /** Builtins that this program must not call, since it may declare something of that name. */
  readonly takenBuiltins: readonly string[];
  private readonly awkwardNames: string[];
  private readonly aliases = new Map<Type, string>();
  private readonly shared = new Set<string>();
  private readonly counts = new Map<string, number>();
  private readonly spellsShort: boolean;
  private slots = 0;

  constructor(seed: number, { weights = {}, size = 10, portable = false }: GeneratorOptions) {
    const random = new Random(seed);
    this.random = random;
    this.portable = portable;
    this.size = size;
    this.weights = {} as Record<Feature, number>;
    // Each program leaves some features out and has much of others, which reaches more corners than an even mix.
    for (const feature of FEATURES) {
      const wanted = portable && UNPORTABLE.includes(feature) ? 0 : (weights[feature] ?? 1);
      this.weights[feature] = wanted * (STAPLES.has(feature) ? 1 : random.pick([wanted > 1 ? 1 : 0, 1, 1, 1, 2.5]));
    }
    // Such a run is left open by the specification, so it can say little.
    if (portable && !random.chance(0.04)) this.weights.outOfBounds = 0;
    const isAwkward = this.wants("awkwardNames", 0.25);
    this.takenBuiltins = isAwkward ? [random.pick(SPARE_BUILTINS)] : [];
    this.awkwardNames = isAwkward ? random.shuffled([...AWKWARD_NAMES, ...this.takenBuiltins]) : [];
    this.spellsShort = random.chance(0.6);
  }

  /** Decides whether to use a feature, which at weight 1 has this probability. */
  wants(feature: Feature, probability: number): boolean {
    const odds = (this.weights[feature] * probability) / (1 - probability);
    return this.random.chance(odds / (1 + odds));
  }

  /** A name that nothing else in the module has. */
  name(prefix: string): string {
    if (this.awkwardNames.length > 0 && this.random.chance(0.5)) return this.awkwardNames.pop() as string;
    const count = this.counts.get(prefix) ?? 0;
    this.counts.set(prefix, count + 1);
    return prefix + count;
  }

  declare(text: string): void {
    this.declarations.push(text);
  }

  /** Declares something that the generator's patterns use, unless that is done already, and gives its name. */
  declareOnce(name: string, write: () => string): string {
    if (!this.shared.has(name)) {
      this.shared.add(name);
      this.declare(write());
    }
    return name;
  }

  /** The attributes for one more resource. */
  slot(): string {
    return `@group(${this.random.chance(0.2) ? 1 : 0}) @binding(${this.slots++})`;
  }

  alias(type: Type): void {
    const name = this.name("Alias");
    this.declare(`alias ${name} = ${this.spell(type)};`);
    this.aliases.set(type, name);
  }

  spell(type: Type): string {
    const alias = this.aliases.get(type);
    if (alias) return alias;
    if (!this.spellsShort || (type.kind !== "vector" && type.kind !== "matrix")) return type.name;
    const { family, size } = type.scalar;
    if (family === "bool") return type.name;
    return type.name.slice(0, -5) + (size === 2 ? "h" : type.scalar.name[0]);
  }

  text(): string {
    const directives = [...this.extensions].map((extension) => `enable ${extension};`);
    const declarations = this.random.chance(0.2) ? this.random.shuffled(this.declarations) : this.declarations;
    return `${[...directives, ...declarations].join("\n")}\n`;
  }
}
