/** Replaces macros in a stream of tokens, and reads each replacement again for more, as C++ does. */

import type { Note } from "@nanoshade/pipeline";
import type { Dialect } from "./dialect.ts";
import { type Allowance, requireDepth } from "./limits.ts";
import type { Macro } from "./macros.ts";
import { Scanner } from "./scanner.ts";
import { errorAt, makeToken, type Token, tokenFor } from "./tokens.ts";

/** What all expansions in a shader share. */
export interface Surroundings {
  readonly dialect: Dialect;
  readonly macros: ReadonlyMap<string, Macro>;
  readonly allowance: Allowance;
  /** Told of each use of a macro that is written in a file. */
  noteUse(start: number, end: number, note: Note): void;
}

export interface TokenSource {
  next(): Token;
}

/** Tokens that come before the rest of the source. */
interface Pending {
  readonly tokens: readonly Token[];
  readonly macro: Macro | undefined;
  index: number;
}

const END = makeToken("end", "", 0, 0, false, "file");
const NOTHING: TokenSource = { next: () => END };

export class Expander {
  private readonly surroundings: Surroundings;
  private readonly macros: ReadonlyMap<string, Macro>;
  private readonly source: TokenSource;
  /** Whether `defined` is an operator. */
  private readonly isCondition: boolean;
  private readonly depth: number;
  private readonly pending: Pending[] = [];

  constructor(surroundings: Surroundings, source: TokenSource, isCondition = false, depth = 0) {
    this.surroundings = surroundings;
    this.macros = surroundings.macros;
    this.source = source;
    this.isCondition = isCondition;
    this.depth = depth;
  }

  /** The next token that is no macro. */
  next(): Token {
    for (;;) {
      const token = this.pending.length === 0 ? this.source.next() : this.nextUnexpanded();
      if (token.kind !== "name" || token.origin === "final") return token;
      const macro = this.macros.get(token.text);
      if (macro === undefined) return this.isCondition && token.text === "defined" ? this.defined(token) : token;
      if (macro.valueAt) return tokenFor(token, "number", String(macro.valueAt(token)));
      if (!this.expand(token, macro)) return token;
    }
  }

  /** Expands a list by itself, as for an argument or the rest of a directive. */
  expandAll(tokens: readonly Token[], isCondition = this.isCondition): Token[] {
    const inner = new Expander(this.surroundings, NOTHING, isCondition, this.depth + 1);
    inner.pending.push({ tokens, macro: undefined, index: 0 });
    const expanded: Token[] = [];
    for (let token = inner.next(); token !== END; token = inner.next()) expanded.push(token);
    return expanded;
  }

  private nextUnexpanded(): Token {
    const { pending } = this;
    while (pending.length > 0) {
      const top = pending[pending.length - 1];
      if (top.index < top.tokens.length) {
        const token = top.tokens[top.index++];
        if (token.kind !== "name" || !this.macros.get(token.text)?.isActive) return token;
        return makeToken("name", token.text, token.start, token.end, token.isSpaced, "final");
      }
      if (top.macro) top.macro.isActive = false;
      pending.pop();
    }
    return this.source.next();
  }

  private defined(operator: Token): Token {
    if (operator.origin !== "file" && !this.surroundings.dialect.hasLaxConditions)
      throw errorAt(operator, "'defined' cannot come out of a macro");
    const first = this.nextUnexpanded();
    const name = first.text === "(" ? this.nextUnexpanded() : first;
    if (name.kind !== "name") throw errorAt(operator, "expected the name of a macro after 'defined'");
    if (name !== first && this.nextUnexpanded().text !== ")") throw errorAt(name, `expected ')' after '${name.text}'`);
    return tokenFor(operator, "number", this.macros.has(name.text) ? "1" : "0");
  }

  /** Puts the macro's replacement before what follows, unless it needs arguments and is given none. */
  private expand(name: Token, macro: Macro): boolean {
    const note = macro.note as Note;
    const args: Token[][] = [];
    let { end } = name;
    if (macro.parameters) {
      const open = this.nextUnexpanded();
      if (open.text !== "(") {
        this.pending.push({ tokens: [open], macro: undefined, index: 0 });
        return false;
      }
      end = Math.max(end, this.readArguments(name, args).end);
      const wanted = macro.parameters.size;
      if (args.length !== (wanted || 1) || (wanted === 0 && args[0].length > 0)) {
        const count = `${wanted} argument${wanted === 1 ? "" : "s"}`;
        throw errorAt(name, `the macro '${name.text}' takes ${count}, but is given ${args.length}`, [note]);
      }
    }
    if (name.origin === "file") this.surroundings.noteUse(name.start, end, note);
    this.pending.push({ tokens: this.replacement(name, end, macro, args), macro, index: 0 });
    macro.isActive = true;
    return true;
  }

  /** Fills `args`, and gives the closing parenthesis. */
  private readArguments(name: Token, args: Token[][]): Token {
    requireDepth(this.depth + 1, name, "macros are nested in arguments");
    args.push([]);
    for (let depth = 0; ; ) {
      const token = this.nextUnexpanded();
      this.surroundings.allowance.spend(1, name);
      if (token.kind === "end") throw errorAt(name, `the arguments of the macro '${name.text}' are never closed`);
      if (token.text === "(") depth++;
      else if (token.text === ")" && depth-- === 0) return token;
      if (token.text === "," && depth === 0) args.push([]);
      else args[args.length - 1].push(token);
    }
  }

  private replacement(name: Token, end: number, macro: Macro, args: readonly Token[][]): Token[] {
    const { body, parameters, pastes } = macro;
    const { allowance } = this.surroundings;
    allowance.spend(body.length + 1, name);
    const expandedArgs: Token[][] = [];
    const result: Token[] = [];
    /** Where the left operand of a `##` would start. */
    let operand = 0;
    for (let i = 0; i < body.length; i++) {
      const { kind, text, isSpaced } = body[i];
      if (pastes && text === "##") continue;
      const isJoined = pastes && body[i - 1]?.text === "##";
      const joint = result.length;
      const position = parameters?.get(text);
      if (position === undefined) result.push(makeToken(kind, text, name.start, end, isSpaced, "macro"));
      else {
        const isAsWritten = isJoined || (pastes && body[i + 1]?.text === "##");
        if (!isAsWritten) expandedArgs[position] ??= this.expandAll(args[position]);
        const tokens = (isAsWritten ? args : expandedArgs)[position];
        allowance.spend(tokens.length, name);
        for (const token of tokens) result.push(token);
      }
      if (!isJoined) operand = joint;
      else if (operand < joint && joint < result.length)
        result.splice(joint - 1, 2, this.paste(result[joint - 1], result[joint]));
    }
    return result;
  }

  private paste(left: Token, right: Token): Token {
    const text = left.text + right.text;
    this.surroundings.allowance.spend(text.length, left);
    const isComment = text.startsWith("/*");
    const token = isComment ? END : new Scanner(text, 0, this.surroundings.dialect.tokens).next(true);
    if (token.text === text) return tokenFor(left, token.kind, text);
    throw errorAt(left, `'##' joins '${left.text}' and '${right.text}', which do not make one token`);
  }
}
