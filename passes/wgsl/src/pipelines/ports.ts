import type { StageIo, Tree, TreeFunction, Type } from "@nanoshade/ir";
import type { Span } from "@nanoshade/pipeline";

/** An input or an output of an entry point. */
export interface Port {
  readonly name: string;
  readonly type: Type;
  readonly io: StageIo;
  readonly span: Span;
}

function portsIn(name: string, type: Type, io: StageIo | undefined, span: Span): Port[] {
  if (type.kind === "struct")
    return type.members.flatMap((member) => portsIn(member.name, member.type, member.io, span));
  return io ? [{ name, type, io, span }] : [];
}

export const inputsOf = ({ parameters }: TreeFunction): Port[] =>
  parameters.flatMap(({ symbol, io }) => portsIn(symbol.name, symbol.type, io, symbol.span));

export const outputsOf = ({ name, symbol, resultIo }: TreeFunction): Port[] =>
  portsIn(name, symbol.type, resultIo, symbol.span);

export const isLocated = ({ io }: Port): boolean => io.location !== undefined;

/** The one entry point of a module that has been specialized. */
export const entryOf = ({ functions }: Tree): TreeFunction => functions.find((fn) => fn.entryPoint) as TreeFunction;
