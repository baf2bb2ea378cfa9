/** Types as the author of a shader thinks of them. */

import { abstractFloat, abstractInt, type Type } from "@nanoshade/ir";

/** Nobody writes the type of a literal, so it is called what it looks like. */
export const asWritten = (type: Type): string =>
  type === abstractInt ? "a whole number" : type === abstractFloat ? "a decimal number" : type.name;

/** `vec3f` for `vec3<f32>`. */
export const shortName = ({ name }: Type): string => name.replace(/<([iuf])32>$/, "$1").replace(/<f16>$/, "h");
