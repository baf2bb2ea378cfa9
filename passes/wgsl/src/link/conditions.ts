import type { Span } from "@nanoshade/pipeline";
import { ModuleParser } from "../parse/declarations.ts";
import type { Lexer } from "../parse/lexer.ts";
import type * as Syntax from "../syntax.ts";
import { isPath } from "./languages.ts";

const CLOSERS = ["}", ")", ";", "end"];
/** The parser asks for attributes before none of these. */
const BARE = ["case", "default", "continuing", "break", "const_assert", "enable", "requires", "diagnostic", "reserved"];

/** Obeys `@if`, `@elif` and `@else`. What they leave out is parsed all the same, and then dropped. */
export class ConditionalParser extends ModuleParser {
  private readonly isOn: (feature: string) => boolean;
  /** For each list whose last item had `@if` or `@elif`, whether an item of that chain was kept. */
  private readonly chains = new Map<unknown, boolean>();
  /** What stood before the token at `position`. The other attributes wait here until they are asked for. */
  private before: { position: number; isKept: boolean; attributes: Syntax.Attribute[] } | undefined;

  constructor(lexer: Lexer, isOn: (feature: string) => boolean) {
    super(lexer);
    this.isOn = isOn;
  }

  protected override keepsNext(siblings?: readonly unknown[]): boolean {
    if (this.before?.position === this.position) return this.before.isKept;
    const earlier = this.chains.get(siblings);
    this.chains.delete(siblings);
    if (!this.at("@")) return true;
    const attributes: Syntax.Attribute[] = [];
    let condition: Span | undefined;
    let isKept = true;
    while (this.accept("@")) {
      if (!this.atCondition()) attributes.push(this.attribute());
      else if (condition !== undefined) throw this.error("there can be only one condition here: join them with '&&'");
      else {
        condition = this.here();
        isKept = this.condition(earlier, siblings);
      }
    }
    const isClosed = CLOSERS.includes(this.kind);
    if (isClosed && condition !== undefined) throw this.error("nothing follows this condition", condition);
    if (attributes.length > 0 && (isClosed || !siblings || BARE.includes(this.kind)))
      throw this.error("this attribute cannot stand here", attributes[0].span);
    this.before = { position: this.position, isKept, attributes };
    return isKept;
  }

  protected override attributes(): readonly Syntax.Attribute[] {
    return this.before?.position === this.position ? this.before.attributes : super.attributes();
  }

  protected override attribute(): Syntax.Attribute {
    if (this.atCondition())
      throw this.error(`'@${this.text}' cannot stand here, since what follows cannot be left out`);
    return super.attribute();
  }

  private atCondition(): boolean {
    return this.at("if") || this.at("else") || this.text === "elif";
  }

  private condition(earlier: boolean | undefined, siblings: readonly unknown[] | undefined): boolean {
    if (!this.at("if") && earlier === undefined)
      throw this.error(`'@${this.text}' must come right after something that has '@if' or '@elif'`);
    const word = this.advance();
    if (word === "else") return !earlier;
    this.expect("(");
    const holds = this.holds(this.expression());
    this.accept(",");
    this.expect(")");
    const isDecided = word === "elif" && earlier === true;
    if (siblings) this.chains.set(siblings, isDecided || holds);
    return holds && !isDecided;
  }

  private holds({ kind, text, args, template, span }: Syntax.Expression): boolean {
    if (kind === "name" && !template && !isPath(text)) return this.isOn(text);
    if (kind === "bool") return text === "true";
    // Where there are directives, a feature is also a macro, and has been replaced.
    if (kind === "int" && /^\d+$/.test(text)) return text !== "0";
    if (!["!", "&&", "||"].includes(text))
      throw this.error("a condition is made of features, 'true', 'false', '!', '&&' and '||'", span);
    const [left, right] = args.map((operand) => this.holds(operand));
    return text === "!" ? !left : text === "&&" ? left && right : left || right;
  }
}
