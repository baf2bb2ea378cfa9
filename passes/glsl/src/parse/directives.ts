import { type Context, SourceError, type Span, suggestion } from "@nanoshade/pipeline";
import { type Dialect, type DirectiveLine, errorAt, spanOfToken } from "@nanoshade/text";
import { extensionsOf } from "../extensions.ts";
import { isEs, type Name, type Version } from "../syntax.ts";
import { GLSL_TOKENS, versionName } from "./version.ts";

const BEHAVIOURS = ["require", "enable", "warn", "disable"];

/** GLSL's own directives, and what they have said so far. */
export class Directives {
  readonly version: Version;
  readonly extensions = new Map<string, "enable" | "warn">();
  readonly pragmas: Name[] = [];
  /** The parser has been given a token. */
  hasCode = false;
  private readonly versionOffset: number | undefined;
  private readonly context: Context;
  private readonly warned = new Set<Span>();

  constructor(version: Version, versionOffset: number | undefined, context: Context) {
    this.version = version;
    this.versionOffset = versionOffset;
    this.context = context;
  }

  dialect(): Dialect {
    const { version } = this;
    const flags = isEs(version)
      ? ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"]
      : ["GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH"];
    const predefined: Record<string, number> = { __VERSION__: version, ...(!isEs(version) && { VULKAN: 100 }) };
    for (const name of [...flags, ...extensionsOf(version)]) predefined[name] = 1;
    return {
      tokens: GLSL_TOKENS,
      predefined,
      reservedPrefix: "GL_",
      pastes: !isEs(version),
      hasLaxConditions: !isEs(version),
      includesOnce: false,
      directives: new Map([
        ["version", (line: DirectiveLine) => this.requireFirst(line)],
        ["extension", (line: DirectiveLine) => this.extension(line)],
        ["pragma", (line: DirectiveLine) => this.pragma(line)],
      ]),
    };
  }

  private requireFirst({ name }: DirectiveLine): void {
    if (name.start !== this.versionOffset)
      throw errorAt(name, "'#version' must come before everything else in the shader");
  }

  private pragma({ name, tokens }: DirectiveLine): void {
    this.pragmas.push({ text: tokens.map(({ text }) => text).join(" "), span: spanOfToken(tokens[0] ?? name) });
  }

  private extension(line: DirectiveLine): void {
    const { version } = this;
    const name = line.take("name", "the name of an extension");
    line.expect(":");
    const behaviour = BEHAVIOURS.find((each) => line.accept(each));
    if (!behaviour) throw line.expected("'require', 'enable', 'warn' or 'disable'");
    line.finish();
    // WebGL 1 lets the directive stand anywhere.
    if (this.hasCode && isEs(version) && version > 100)
      throw errorAt(line.name, `in ${versionName(version)}, '#extension' must come before all declarations`);
    const known = extensionsOf(version);
    const isAll = name.text === "all";
    if (isAll && (behaviour === "require" || behaviour === "enable"))
      throw errorAt(name, "'all' can only be given 'warn' or 'disable'");
    if (isAll || known.includes(name.text)) {
      for (const each of isAll ? known : [name.text]) {
        if (behaviour === "disable") this.extensions.delete(each);
        else this.extensions.set(each, behaviour === "warn" ? "warn" : "enable");
      }
      return;
    }
    const message = `the extension '${name.text}' is not supported in ${versionName(version)}${suggestion(name.text, known)}`;
    if (behaviour === "require") throw new SourceError("unsupported", message, spanOfToken(name));
    this.warn(message, spanOfToken(name));
  }

  /** A macro or an `#include` can come to one place many times, and the place gets one warning. */
  warn(message: string, span: Span): void {
    if (this.warned.has(span)) return;
    this.warned.add(span);
    this.context.report({ severity: "warning", code: "extension", message, span });
  }
}
