/** The engine's own copy of a string, as a literal is. Those compare by address, and any other by its characters. */
export const interned = <Text extends string>(text: Text): Text => Object.keys({ [text]: 0 })[0] as Text;

/** Splits a list written with spaces. */
export const words = (text: string): string[] => text.trim().split(/\s+/).map(interned);
