import { LIMITS, type Type } from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";

/** Refuses a type with too many parts to write code for one by one. Nested structures can have exponentially many. */
export function requireExpandable(type: Type, span: Span): void {
  let parts = 0;
  const count = (part: Type): void => {
    if (++parts > LIMITS.expansion) {
      throw new SourceError("limit", `${type.name} has more than ${LIMITS.expansion} parts to handle one by one`, span);
    }
    if (part.kind === "array") count(part.element);
    if (part.kind === "struct") for (const member of part.members) count(member.type);
  };
  count(type);
}
