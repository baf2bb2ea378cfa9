import type { NameRule } from "@nanoshade/text";
import { KEYWORDS, RESERVED_WORDS } from "./keywords.ts";

const FORBIDDEN = new Set([...KEYWORDS, ...RESERVED_WORDS]);
const IDENTIFIER = /^(?!_$|__)[_\p{XID_Start}]\p{XID_Continue}*$/u;

const UNDERSCORE = 95;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

const isLegal = (name: string): boolean => IDENTIFIER.test(name) && !FORBIDDEN.has(name);

function legalName(name: string): string {
  if (name === "") return "v";
  // Nearly every name is plain ASCII, or has dots between plain parts, and a loop tells sooner than a pattern.
  let isPlain = isLetter(name.charCodeAt(0));
  let dots = 0;
  for (let i = 1; isPlain && i < name.length; i++) {
    const code = name.charCodeAt(i);
    if (code === 46 && name.charCodeAt(i - 1) !== 46) dots++;
    else isPlain = isLetter(code) || isDigit(code) || code === UNDERSCORE;
  }
  if (!isPlain && isLegal(name)) return name;
  const cleaned = !isPlain
    ? name.replace(/\P{XID_Continue}+/gu, "_").replace(/^_+/, "")
    : dots > 0
      ? name.replaceAll(".", "_")
      : name;
  return FORBIDDEN.has(cleaned) ? `${cleaned}_` : isPlain || isLegal(cleaned) ? cleaned : `v${cleaned}`;
}

export const WGSL_NAMES: NameRule = { legalName, allowsShadowing: true };
