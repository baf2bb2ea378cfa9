/** Shortens WGSL text that has already been printed. */

const NUMBER = /^(-?)(\d[\d.e+-]*)([iufh]?)$/;

/** `isFixed` says that the literal's place gives it its type, so it can be written as any abstract number. */
export function shortLiteral(literal: string, isFixed: boolean): string {
  const [, sign, digits, suffix] = NUMBER.exec(literal) ?? [];
  if (!digits) return literal;
  const value = Number(digits);
  // An index or a selector is read as an i32 if it has no suffix.
  const fitsI32 = Number.isInteger(value) && value < 2 ** 31;
  if (!/[.e]/.test(digits)) return isFixed && fitsI32 ? sign + digits : literal;

  const [mantissa, exponent] = value.toExponential().split("e");
  const figures = mantissa.replace(".", "");
  const scientific = `${figures}e${Number(exponent) - figures.length + 1}`;
  const decimal = digits.replace(/\.0$/, ".").replace(/^0(?=\.\d)|\+/, "");
  const ending = isFixed ? "" : suffix;
  // Integers have no -0.
  const mayBeWhole = fitsI32 && (ending !== "" || (isFixed && !(sign && value === 0)));
  const forms = mayBeWhole ? [String(value), scientific] : [decimal, scientific];
  return sign + (forms[1].length < forms[0].length ? forms[1] : forms[0]) + ending;
}

/** A last comma, the colon of a case, and the access mode that goes without saying. */
const OPTIONAL_MARKS = /,(?=\s*[})])|:(?= (?:\{|@diagnostic))|, read(?=>)(?<=var<storage, read)/g;

/** Any character outside ASCII is part of a name. */
const isInWord = (character: string): boolean => character > "~" || /\w/.test(character);

/** Whether two tokens would be read as one if they touched, or would start a comment. */
const wouldJoin = (left: string, right: string): boolean =>
  isInWord(left) ? isInWord(right) : (left === "-" && right === "-") || (left === "/" && right === "*");

/** Drops every blank and mark that the grammar can do without. The text has no comments or strings to spare. */
export function compact(text: string): string {
  const pieces = text
    .replace(OPTIONAL_MARKS, "")
    .trim()
    .split(/[ \n]+/);
  let result = pieces[0];
  for (let i = 1; i < pieces.length; i++) {
    const before = pieces[i - 1];
    result += wouldJoin(before[before.length - 1], pieces[i][0]) ? ` ${pieces[i]}` : pieces[i];
  }
  return result;
}
