/** Which face of a cube a direction points at, and where on it, by the table in Vulkan's "Cube Map Face Selection". */

/** For each face, the axis and the sign that give its `s`, then those that give its `t`. */
const FACES = [
  [2, -1, 1, -1],
  [2, 1, 1, -1],
  [0, 1, 2, 1],
  [0, 1, 2, -1],
  [0, 1, 1, -1],
  [0, -1, 1, -1],
] as const;

export function faceOf([x, y, z]: readonly number[]): number {
  const [alongX, alongY, alongZ] = [Math.abs(x), Math.abs(y), Math.abs(z)];
  if (alongZ >= alongX && alongZ >= alongY) return z < 0 ? 5 : 4;
  return alongY >= alongX ? (y < 0 ? 3 : 2) : x < 0 ? 1 : 0;
}

/** A vector along the face's `s`, its `t` and its outward normal. */
function onFace(face: number, vector: readonly number[]): number[] {
  const [s, signOfS, t, signOfT] = FACES[face];
  return [vector[s] * signOfS, vector[t] * signOfT, vector[face >> 1] * (face & 1 ? -1 : 1)];
}

/** From 0 to 1 across the face. */
export function faceCoordinates(face: number, direction: readonly number[]): number[] {
  const [s, t, major] = onFace(face, direction);
  return [(s / major + 1) / 2, (t / major + 1) / 2];
}

/** How the face coordinates change as the direction does. */
export function faceGradient(face: number, direction: readonly number[], gradient: readonly number[]): number[] {
  const at = onFace(face, direction);
  const change = onFace(face, gradient);
  return [0, 1].map((axis) => (change[axis] * at[2] - at[axis] * change[2]) / (2 * at[2] * at[2]));
}

/** The face, column and row of the texel that lies just over one edge of a face. */
export function acrossEdge(face: number, x: number, y: number, size: number): [number, number, number] {
  const [s, signOfS, t, signOfT] = FACES[face];
  const direction = [0, 0, 0];
  // Folding the texel over the edge puts it on the surface of the cube, half a texel below this face.
  const fold = (texel: number): number => Math.max(-1, Math.min((2 * texel + 1) / size - 1, 1));
  direction[s] = fold(x) * signOfS;
  direction[t] = fold(y) * signOfT;
  direction[face >> 1] = (1 - 1 / size) * (face & 1 ? -1 : 1);
  const [axis, sign] = x < 0 || x >= size ? [s, direction[s]] : [t, direction[t]];
  const next = axis * 2 + (sign < 0 ? 1 : 0);
  const [u, v] = faceCoordinates(next, direction);
  return [next, Math.floor(u * size), Math.floor(v * size)];
}
