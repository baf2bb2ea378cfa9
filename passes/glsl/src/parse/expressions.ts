import { LIMITS } from "@nanoshade/ir";
import { makeSpan, SourceError, type Span, spanLength, spanStart } from "@nanoshade/pipeline";
import { integerValue, spanOfToken } from "@nanoshade/text";
import type { ArraySizes, Expression, TypeSpecifier } from "../syntax.ts";
import { TokenReader } from "./token-reader.ts";

export const NONE: readonly never[] = [];

const ASSIGNMENT = 1;
const CONDITIONAL = 2;

/** From the loosest to the tightest. */
const LEVELS = "= += -= *= /= %= <<= >>= &= ^= |=,?,||,^^,&&,|,^,&,== !=,< > <= >=,<< >>,+ -,* / %";

const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.split(",").flatMap((level, i) => level.split(" ").map((operator): [string, number] => [operator, i + 1])),
);

const INTEGER_OPERATOR = /^(?:[%&|^~]|<<|>>)=?$/;
const FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)(l?f)?$/i;

/** A name or a type that has been read, with the brackets after it. It may yet start a declaration or an expression. */
export interface Head extends TypeSpecifier {
  readonly isKeyword: boolean;
  /** Where each pair of brackets ends. */
  readonly ends: readonly Span[];
}

export class ExpressionParser extends TokenReader {
  /** How deep the parser is within an expression. */
  protected nesting = 0;
  /** The height of the expression that was last read. A chain such as `a + b + c` is high, but is read in a loop. */
  private height = 0;

  /** If `head` is given, the expression starts with it. */
  protected expression(head?: Head): Expression {
    const start = head ? spanStart(head.span) : this.token.start;
    const first = this.operations(ASSIGNMENT, head);
    if (this.kind !== ",") return first;
    const operands = [first];
    let { height } = this;
    while (this.accept(",")) {
      operands.push(this.assignment());
      height = Math.max(height, this.height);
    }
    this.height = height;
    return this.make("sequence", "", operands, start);
  }

  protected assignment(): Expression {
    return this.operations(ASSIGNMENT);
  }

  protected conditional(): Expression {
    return this.operations(CONDITIONAL);
  }

  protected initializer(): Expression {
    if (this.kind !== "{") return this.assignment();
    this.since(450, "initializers in braces");
    const { start } = this.token;
    this.enter();
    this.advance();
    const items: Expression[] = [];
    let height = 0;
    do {
      items.push(this.initializer());
      height = Math.max(height, this.height);
    } while (this.accept(",") && !this.at("}"));
    this.expect("}");
    this.nesting--;
    this.height = height;
    return this.make("list", "", items, start);
  }

  /** Reads any brackets that are next, and adds to `ends` the span of each pair. */
  protected sizes(ends?: Span[]): ArraySizes {
    if (this.kind !== "[") return NONE;
    const sizes: (Expression | undefined)[] = [];
    let height = 0;
    while (this.accept("[")) {
      sizes.push(this.at("]") ? undefined : this.expression());
      height = Math.max(height, this.height);
      this.expect("]");
      ends?.push(spanOfToken(this.previous));
    }
    this.height = height;
    return sizes;
  }

  protected head(what: string): Head {
    const isKeyword = this.kind === "type";
    const text = isKeyword ? this.advance() : this.identifier(what);
    const span = spanOfToken(this.previous);
    this.height = 0;
    if (this.kind !== "[") return { text, span, members: undefined, sizes: NONE, isKeyword, ends: NONE };
    const ends: Span[] = [];
    return { text, span, members: undefined, sizes: this.sizes(ends), isKeyword, ends };
  }

  private enter(): void {
    if (++this.nesting > LIMITS.expressionDepth) throw this.tooDeep(spanOfToken(this.token));
  }

  private tooDeep(span: Span): SourceError {
    const message = `this expression is more than ${LIMITS.expressionDepth} levels deep: split it with variables`;
    return new SourceError("limit", message, span);
  }

  private make(
    kind: Expression["kind"],
    text: string,
    args: readonly Expression[],
    start: number,
    value = 0,
    sizes: ArraySizes = NONE,
    span: Span = this.spanFrom(start),
  ): Expression {
    if (++this.height > LIMITS.expressionDepth + 1) throw this.tooDeep(span);
    return { kind, text, args, value, sizes, span };
  }

  private operator(): string {
    if (this.version === 100 && INTEGER_OPERATOR.test(this.kind)) this.since(300, `the operator '${this.kind}'`);
    return this.advance();
  }

  /** Reads an operand, and the operators after it that bind at least as tightly as `loosest`. */
  private operations(loosest: number, head?: Head): Expression {
    this.enter();
    const start = head ? spanStart(head.span) : this.token.start;
    let left = head ? this.postfixes(this.named(head), start) : this.unary();
    for (let level = PRECEDENCE.get(this.kind) ?? 0; level >= loosest; level = PRECEDENCE.get(this.kind) ?? 0) {
      let { height } = this;
      const text = this.operator();
      const args = [left];
      if (level === CONDITIONAL) {
        args.push(this.expression());
        height = Math.max(height, this.height);
        this.expect(":");
      }
      args.push(this.operations(level > CONDITIONAL ? level + 1 : ASSIGNMENT));
      this.height = Math.max(height, this.height);
      if (level === CONDITIONAL) left = this.make("conditional", "", args, start);
      else left = this.make(level === ASSIGNMENT ? "assign" : "binary", text, args, start);
    }
    this.nesting--;
    return left;
  }

  private unary(): Expression {
    const { kind } = this;
    const { start } = this.token;
    if (kind === "name" || kind === "type") return this.postfixes(this.named(this.head("a name")), start);
    if (kind !== "-" && kind !== "+" && kind !== "!" && kind !== "~" && kind !== "++" && kind !== "--")
      return this.postfixes(this.primary(), start);
    this.enter();
    const text = this.operator();
    const operand = this.unary();
    this.nesting--;
    return this.make("unary", text, [operand], start);
  }

  private primary(): Expression {
    const { kind } = this;
    const { start } = this.token;
    this.height = 0;
    if (kind === "number") return this.number();
    if (kind === "true" || kind === "false")
      return this.make("bool", this.advance(), NONE, start, kind === "true" ? 1 : 0);
    if (kind === "{") this.since(450, "initializers in braces");
    if (kind === "string") throw new SourceError("unsupported", "strings are not supported", spanOfToken(this.token));
    if (!this.accept("(")) throw this.expected("an expression");
    const inner = this.expression();
    this.expect(")");
    return inner;
  }

  private number(): Expression {
    const { text, start } = this.token;
    const float = FLOAT.exec(text);
    if (float) {
      const suffix = float[2];
      if (suffix?.length === 2)
        throw new SourceError("unsupported", "'double' is not supported", spanOfToken(this.token));
      if (suffix) this.since(300, `the suffix '${suffix}'`);
      return this.make("float", this.advance(), NONE, start, Number(float[1]));
    }
    const isUnsigned = text.endsWith("u") || text.endsWith("U");
    const value = integerValue(isUnsigned ? text.slice(0, -1) : text);
    if (Number.isNaN(value)) {
      const advice = /^\d+f$/i.test(text)
        ? `: write '${text.slice(0, -1)}.0'`
        : /^\d+$/.test(text)
          ? ": a 0 at the start makes it octal"
          : "";
      throw this.error(`'${text}' is not a number${advice}`);
    }
    if (isUnsigned) this.since(300, "unsigned integers");
    if (value >= 2 ** 32) throw this.error(`${text} does not fit in 32 bits`);
    return this.make(isUnsigned ? "uint" : "int", this.advance(), NONE, start, isUnsigned ? value : value | 0);
  }

  /** A call, a constructor, or a variable with its indices. */
  private named({ text, span, sizes, isKeyword, ends }: Head): Expression {
    const start = spanStart(span);
    if (this.kind === "(") {
      if (sizes.length > 0) this.since(300, "constructors of arrays", span);
      if (sizes.length > 1) this.since(310, "arrays of arrays", span);
      return this.make("call", text, this.callArguments(), start, 0, sizes);
    }
    if (isKeyword) throw this.expected(`'(' after the type '${text}'`);
    let base = this.make("name", text, NONE, start, 0, NONE, span);
    for (let i = 0; i < sizes.length; i++) {
      const index = sizes[i];
      if (!index) throw this.error("expected an index, but found ']'", ends[i]);
      base = this.make(
        "index",
        "",
        [base, index],
        start,
        0,
        NONE,
        makeSpan(start, spanStart(ends[i]) + spanLength(ends[i])),
      );
    }
    return base;
  }

  private callArguments(): Expression[] {
    let { height } = this;
    const args: Expression[] = [];
    this.advance();
    if (this.token.text === "void") this.advance();
    else if (this.kind !== ")") {
      do {
        args.push(this.assignment());
        height = Math.max(height, this.height);
      } while (this.accept(","));
    }
    this.expect(")");
    this.height = height;
    return args;
  }

  private postfixes(operand: Expression, start: number): Expression {
    for (let base = operand; ; ) {
      const { kind } = this;
      if (kind === ".") base = this.member(base, start);
      else if (kind === "++" || kind === "--") base = this.make("postfix", this.advance(), [base], start);
      else if (kind === "[") {
        const { height } = this;
        this.advance();
        const index = this.expression();
        this.expect("]");
        this.height = Math.max(height, this.height);
        base = this.make("index", "", [base, index], start);
      } else return base;
    }
  }

  private member(base: Expression, start: number): Expression {
    this.advance();
    const text = this.identifier("the name of a member");
    if (this.kind !== "(") return this.make("member", text, [base], start);
    if (text !== "length")
      throw this.error(`there is no method '${text}': the only one is 'length'`, spanOfToken(this.previous));
    this.since(300, "'.length()'", spanOfToken(this.previous));
    this.advance();
    this.expect(")");
    return this.make("length", "", [base], start);
  }
}
