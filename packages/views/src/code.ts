/** Listings and diffs, coloured. */
import { KEYWORDS } from "@nanoshade/wgsl";
import { diffWordsWithSpace } from "diff";
import type { Hunk } from "./changes.ts";
import { type Content, type Html, html } from "./html.ts";

export type TokenKind = "comment" | "string" | "attribute" | "keyword" | "type" | "number";

const TOKEN =
  /\/\/.*|^\s*;.*|"(?:[^"\\]|\\.)*"|[@%]?[\p{XID_Start}_]\p{XID_Continue}*|%\d+|\.?\d(?:[eEpP][+-]|[\w.])*/gu;
const TYPE = /^(?:bool|[iuf]32|f16|(?:vec[234]|mat[234]x[234])[iufh]?|array|atomic|ptr|sampler\w*|texture_\w+)$/;
const LISTING_WORDS = ["phi", "jump", "branch", "kill", "terminate", "unreachable", "merge"];

function kindOf(token: string): TokenKind | undefined {
  if (/^(?:\/\/|\s*;)/.test(token)) return "comment";
  if (/^[\d.]/.test(token)) return "number";
  if (token[0] === '"') return "string";
  if (token[0] === "@") return "attribute";
  if (TYPE.test(token)) return "type";
  return KEYWORDS.includes(token) || LISTING_WORDS.includes(token) || /^Op[A-Z]/.test(token) ? "keyword" : undefined;
}

export interface Token {
  readonly start: number;
  readonly end: number;
  readonly kind: TokenKind;
}

/** What to colour in one line of WGSL, of SPIR-V assembly or of a listing. */
export function tokensOf(line: string): Token[] {
  return [...line.matchAll(TOKEN)].flatMap(({ 0: text, index }) => {
    const kind = kindOf(text);
    return kind ? [{ start: index, end: index + text.length, kind }] : [];
  });
}

function coloured(line: string): Content {
  let at = 0;
  const parts = tokensOf(line).map(({ start, end, kind }) => {
    const plain = line.slice(at, start);
    at = end;
    return html`${plain}<span class="${kind}">${line.slice(start, end)}</span>`;
  });
  return [parts, line.slice(at)];
}

/** A browser is slow to lay out more than this. */
const MOST_LINES = 4000;

const rest = (count: number): Content =>
  count > 0 && html`<p class="note">${count.toLocaleString("en")} more lines are not shown.</p>`;

export function listingView(text: string): Html {
  const lines = text.trimEnd().split("\n");
  const rows = lines.slice(0, MOST_LINES).map((line, i) => html`<div><i>${i + 1}</i>${coloured(line)}</div>`);
  return html`<div class="code" tabindex="0"><div>${rows}</div></div>${rest(lines.length - MOST_LINES)}`;
}

/** Marks the words that differ between a line and its replacement, if they have most in common. */
function marked(before: string, after: string): Content[] | undefined {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 40 });
  const common =
    parts?.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0) ?? 0;
  if (!parts || common < Math.min(before.trim().length, after.trim().length) / 2) return undefined;
  return (["added", "removed"] as const).map((other) =>
    parts
      .filter((part) => !part[other])
      .map(({ value, added, removed }) => (added || removed ? html`<mark>${coloured(value)}</mark>` : coloured(value))),
  );
}

function hunkRows({ oldStart, newStart, lines }: Hunk): Html[] {
  const texts: Content[] = [];
  const signs = lines.map((line) => line[0]).join("");
  for (const { index, 1: removed, 2: added } of signs.matchAll(/(?<!-)(-+)(\++)/g)) {
    for (let i = 0; i < removed.length && removed.length === added.length; i++) {
      const [old, fresh] = [index + i, index + i + removed.length];
      [texts[old], texts[fresh]] = marked(lines[old].slice(1), lines[fresh].slice(1)) ?? [];
    }
  }
  let [old, fresh] = [oldStart, newStart];
  return lines.map((line, i) => {
    const numbers = html`<i>${line[0] !== "+" && old++}</i><i>${line[0] !== "-" && fresh++}</i>`;
    const kind = line[0] === "+" ? "added" : line[0] === "-" ? "removed" : "same";
    return html`<div class="${kind}">${numbers}${texts[i] ?? coloured(line.slice(1))}</div>`;
  });
}

export function diffView(hunks: readonly Hunk[]): Html {
  let left = MOST_LINES;
  const shown = hunks.map((hunk) => {
    const lines = hunk.lines.slice(0, Math.max(0, left));
    left -= hunk.lines.length;
    return lines.length > 0 && html`<div class="hunk">${hunkRows({ ...hunk, lines })}</div>`;
  });
  return html`<div class="code diff" tabindex="0"><div>${shown}</div></div>${rest(-left)}`;
}

export function tallyView(hunks: readonly Hunk[]): Html {
  const count = (sign: string): number => hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
  return html`<span class="plus">+${count("+")}</span> <span class="minus">−${count("-")}</span>`;
}
