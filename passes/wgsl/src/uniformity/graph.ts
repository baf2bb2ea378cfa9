import type { Node } from "@nanoshade/ir";
import type { Note } from "@nanoshade/pipeline";

/** A value, or a point in control flow. It is uniform if everything that it depends on is. */
export class Vertex {
  readonly dependencies: Vertex[];
  /** What to tell the user if a failure leads through here. */
  readonly note: Note | undefined;
  /** It may not be uniform, whatever it depends on. */
  readonly varies: boolean;
  /** If it varies: the read that it stands for, or the vertices in a function that it sums up. */
  read: Node | undefined = undefined;
  causes: readonly Vertex[] | undefined = undefined;
  /** Its number among the inputs of its function, as `Summary` counts them, or -1. */
  input = -1;
  /** The last search that came here, and the vertex that it came from. */
  visitedBy: object | undefined = undefined;
  reachedFrom: Vertex | undefined = undefined;

  constructor(dependency?: Vertex, note?: Note, varies = false) {
    this.dependencies = dependency ? [dependency] : [];
    this.note = note;
    this.varies = varies;
  }

  dependOn(other: Vertex | undefined): void {
    if (other && other !== this.dependencies[this.dependencies.length - 1]) this.dependencies.push(other);
  }
}

export function varying(note: Note, read?: Node, causes?: readonly Vertex[]): Vertex {
  const vertex = new Vertex(undefined, note, true);
  vertex.read = read;
  vertex.causes = causes;
  return vertex;
}

/** All that `start` depends on, nearest first, leaving out what earlier calls with the same `search` have found. */
export function reach(start: Vertex, search: object): Vertex[] {
  if (start.visitedBy === search) return [];
  start.visitedBy = search;
  start.reachedFrom = undefined;
  const reached = [start];
  for (const vertex of reached) {
    for (const dependency of vertex.dependencies) {
      if (dependency.visitedBy === search) continue;
      dependency.visitedBy = search;
      dependency.reachedFrom = vertex;
      reached.push(dependency);
    }
  }
  return reached;
}

/** The notes along the path by which the last search reached `end`, in that order. */
export function notesLeadingTo(end: Vertex): Note[] {
  const notes: Note[] = [];
  for (let vertex: Vertex | undefined = end; vertex; vertex = vertex.reachedFrom)
    if (vertex.note) notes.push(vertex.note);
  return notes.reverse();
}
