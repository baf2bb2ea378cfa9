/**
 * Libraries such as webgpu-utils read a shader with wgsl_reflect, whose parser refuses some valid WGSL. Text that is
 * written for hosts to read goes around those faults.
 */

const HEADER = /^( *(?:\} else )?(?:if|while|switch) )(\(.*)( \{\}?)$/gm;

/** It takes a condition that starts with a parenthesis to end where that closes. The text is as the printer gives it. */
export const withWholeConditions = (text: string): string => text.replace(HEADER, "$1($2)$3");

/** It takes the minus in `a[0]-1` for part of the number. */
export const withSpacedMinus = (text: string): string => text.replace(/\]-(?=[\d.])/g, "]- ");
