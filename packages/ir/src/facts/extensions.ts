import { hasConstruct } from "../constructs.ts";
import { incidental, inProgram, named } from "./rows.ts";

/** A pass declares the constructs themselves, each of which is part of one of these. */
const anyOf = (name: string, description: string) =>
  incidental(inProgram(description, undefined, (program) => hasConstruct(program, ({ partOf }) => partOf === name)));

/** These are not among `FACTS`, all of which a reader of another language may say that it introduces. */
export const EXTENSIONS = named({
  "extended-operation": anyOf(
    "extended-operation",
    "a statement, an expression or a builtin that extends the language",
  ),
  "extended-structure": anyOf(
    "extended-structure",
    "an attribute, or a statement with a block, that extends the language",
  ),
});
