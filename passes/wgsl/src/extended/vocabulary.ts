import { type AddedConstruct, Attribute, isConstructFact, Operation } from "@nanoshade/extend";
import { KEYWORDS, RESERVED_WORDS } from "../grammar/keywords.ts";
import { isStandardAttribute } from "../typecheck/attributes.ts";
import { PREDECLARED } from "../typecheck/predeclared.ts";

/** The constructs of one extended language, by the words that a shader uses for them. */
export class Vocabulary {
  readonly operations = new Map<string, Operation>();
  readonly attributes = new Map<string, Attribute>();

  constructor(constructs: readonly AddedConstruct[]) {
    for (const construct of constructs) {
      if (construct instanceof Attribute) {
        const word = construct.name.slice(1);
        add(this.attributes, word, construct, isStandardAttribute(word) || isReserved(word));
      } else if (construct instanceof Operation) {
        const word = construct.name;
        // A reserved word is free to become a keyword.
        const isTaken = PREDECLARED.has(word) || (construct.isKeyword ? KEYWORDS.includes(word) : isReserved(word));
        add(this.operations, word, construct, isTaken);
      } else {
        const source = isConstructFact(construct)
          ? "this copy of nanoshade"
          : "defineStatement, defineExpression, defineBuiltin or defineAttribute";
        throw new TypeError(`each of 'constructs' must be made by ${source}`);
      }
    }
  }
}

const isReserved = (word: string): boolean => KEYWORDS.includes(word) || RESERVED_WORDS.includes(word);

function add<Entry extends AddedConstruct>(
  table: Map<string, Entry>,
  word: string,
  construct: Entry,
  isTaken: boolean,
): void {
  if (isTaken) throw new TypeError(`WGSL has a use for '${construct.name}' already: choose another name`);
  if (table.has(word)) throw new TypeError(`a language cannot have two constructs that are called '${construct.name}'`);
  table.set(word, construct);
}
