/** A literal string is UTF-8, four bytes to a word with the first in the low bits, and ends with a zero byte. */

/** The index after the string that starts at `words[at]`, or -1 if it does not end before `limit`. */
export function stringEnd(words: ArrayLike<number>, at: number, limit: number): number {
  for (let index = at; index < limit; index++) {
    const word = words[index];
    if (!(word & 0xff && word & 0xff00 && word & 0xff0000 && word >>> 24)) return index + 1;
  }
  return -1;
}

/** Reads the string that starts at `words[at]`. Bytes that are not UTF-8 become U+FFFD. */
export function decodeString(words: ArrayLike<number>, at: number, limit = words.length): string {
  const bytes: number[] = [];
  let allBits = 0;
  for (let i = 4 * at; i < 4 * limit; i++) {
    const byte = (words[i >> 2] >>> (8 * (i & 3))) & 0xff;
    if (byte === 0) break;
    bytes.push(byte);
    allBits |= byte;
  }
  // A decoder takes longer to call than a short name takes to copy.
  if (allBits < 0x80 && bytes.length < 1024) return String.fromCharCode(...bytes);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes));
}

/** Appends the words of a string to `words`, and returns it. */
export function encodeString(text: string, words: number[] = []): number[] {
  const bytes = /^\p{ASCII}*$/u.test(text) ? undefined : new TextEncoder().encode(text);
  const length = (bytes ?? text).length;
  let word = 0;
  for (let index = 0; index < length; index++) {
    word |= (bytes ? bytes[index] : text.charCodeAt(index)) << (8 * (index & 3));
    if ((index & 3) === 3) {
      words.push(word >>> 0);
      word = 0;
    }
  }
  words.push(word);
  return words;
}
