/**
 * An idiom is WGSL with choices in it.
 *
 * - `«a¦b»` is one of its alternatives, which may hold further choices.
 * - `$name` is a phrase, chosen anew at each use. `$NAME` is chosen once for the whole shader.
 * - A name from the props, such as `src` or `bump`, is declared for any shader that mentions it.
 */
import type { Random } from "../../random.ts";

/** How a list of statements becomes a shader. An idiom of the `module` kind is one already. */
export type Frame = "alone" | "team" | "fragment" | "module";

export interface Idiom {
  readonly frame: Frame;
  readonly text: string;
  /** It declares all that it uses, so a name in it that a prop has too is its own. */
  readonly isClosed?: boolean;
}

/** One idiom for each paragraph. */
export const idioms = (frame: Frame, paragraphs: string): Idiom[] =>
  paragraphs
    .trim()
    .split(/\n\s*\n/)
    .map((text) => ({ frame, text: text.replace(/\n\s*/g, " ").trim() }));

/** Makes the choices of one shader. */
export class Chooser {
  private readonly phrases: Readonly<Record<string, string>>;
  private readonly random: Random;
  private readonly chosen = new Map<string, string>();

  constructor(phrases: Readonly<Record<string, string>>, random: Random) {
    this.phrases = phrases;
    this.random = random;
  }

  expand(template: string): string {
    let text = template;
    while (text.includes("«"))
      text = text.replace(/«([^«»]*)»/g, (_, inner: string) => this.random.pick(inner.split("¦")));
    return text.replace(/\$([a-z]+|[A-Z]+)/g, (_, name: string) => this.phrase(name));
  }

  private phrase(name: string): string {
    const key = name.toLowerCase();
    if (!Object.hasOwn(this.phrases, key)) throw new TypeError(`there is no phrase '${name}'`);
    const text = this.chosen.get(name) ?? this.expand(`«${this.phrases[key]}»`);
    if (name !== key) this.chosen.set(name, text);
    return text;
  }
}
