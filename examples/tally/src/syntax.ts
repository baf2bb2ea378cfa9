import { textLanguage } from "nanoshade";

/**
 * Tally computes on 32-bit words and on `true` and `false`, in postfix. Each line is one of these:
 *
 *   input NAME GROUP BINDING     a word to read
 *   output NAME GROUP BINDING    a word to read and to write
 *   kernel NAME                  starts a compute shader of one invocation
 *   … let NAME                   names the value that the words before it leave
 *   … store NAME                 writes that value to an output
 */
export const tallyText = textLanguage("Tally");

export const OPERATORS = ["+", "-", "*", "&", "|", "^", "<<", ">>", "min", "max"] as const;

export const isOperator = (word: string): word is (typeof OPERATORS)[number] => OPERATORS.some((each) => each === word);

export const isKeyword = (word: string): boolean =>
  isOperator(word) || ["input", "output", "kernel", "let", "store", "true", "false"].includes(word);
