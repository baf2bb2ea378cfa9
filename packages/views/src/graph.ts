/** A function's blocks and jumps, drawn as SVG. */
import { Graph as Layout, layout } from "@dagrejs/dagre";
import type { Diagram, DiagramEdge } from "@nanoshade/wgsl";
import { type Html, html } from "./html.ts";
import { countOf } from "./table.ts";

/** Laying out takes more than linear time, and nobody could read a larger picture. */
export const MOST_BLOCKS = 300;
const MOST_EDGES = 600;
const MOST_LINES = 12;
const MOST_COLUMNS = 56;
const [CHARACTER, LINE, PADDING, MARGIN] = [6.7, 15, 8, 12];

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

function abridged([heading, ...body]: readonly string[]): string[] {
  const hidden = body.length - MOST_LINES + 1;
  const kept = hidden > 1 ? [...body.slice(0, MOST_LINES - 2), `… ${hidden} more`, ...body.slice(-1)] : body;
  return [heading, ...kept]
    .map((line) => line.trim())
    .map((line) => (line.length > MOST_COLUMNS ? `${line.slice(0, MOST_COLUMNS - 1)}…` : line));
}

/** Jumps between the same two blocks share an arrow. Merge marks are in the blocks' headings. */
function arrowsOf(edges: readonly DiagramEdge[]): DiagramEdge[] {
  const arrows = new Map<string, DiagramEdge>();
  for (const edge of edges) {
    if (edge.kind !== "jump") continue;
    const key = `${edge.from} ${edge.to}`;
    const label = [arrows.get(key)?.label, edge.label].filter(Boolean).join(", ");
    arrows.set(key, { ...edge, label: label.length > 24 ? `${label.slice(0, 23)}…` : label });
  }
  return [...arrows.values()];
}

const round = (value: number): number => Math.round(value * 10) / 10;
const pair = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;

/** A smooth line through the middle of each segment, and an arrowhead. Markers would need ids unique in the page. */
function arrowView(points: readonly Point[]): Html {
  const [tail, tip] = points.slice(-2);
  const curves = points.slice(1, -1).map((point, i) => {
    const next = points[i + 2];
    return `Q${pair(point)} ${pair({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  const angle = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  return html`<path d="M${pair(points[0])}${curves}L${pair(tip)}"/><polygon points="0,0 -8,3.5 -8,-3.5" transform="translate(${pair(tip)}) rotate(${round(angle)})"/>`;
}

function blockView(lines: readonly string[], whole: readonly string[], { x, y, width, height }: Box): Html {
  const texts = lines.map(
    (line, i) =>
      html`<text x="${PADDING}" y="${(i + 1) * LINE + (i > 0 ? 6 : -1)}" class="${i === 0 && "heading"}">${line}</text>`,
  );
  return html`<g class="block" transform="translate(${pair({ x: x - width / 2, y: y - height / 2 })})"><title>${whole.slice(0, 60).join("\n")}</title><rect width="${round(width)}" height="${height}" rx="5"/><path d="M0 ${LINE + 5}h${round(width)}"/>${texts}</g>`;
}

/** Where the picture starts along one axis, and its length. The layout's own figures leave out the arrows. */
function extentOf(parts: readonly [centre: number, length: number][]): [start: number, length: number] {
  const start = parts.reduce((least, [centre, length]) => Math.min(least, centre - length / 2), Infinity);
  const end = parts.reduce((most, [centre, length]) => Math.max(most, centre + length / 2), -Infinity);
  return [Math.floor(start - MARGIN), Math.ceil(end - start + 2 * MARGIN)];
}

export function diagramView({ name, blocks, edges }: Diagram): Html {
  const arrows = arrowsOf(edges);
  if (blocks.length > MOST_BLOCKS || arrows.length > MOST_EDGES) {
    return html`<p class="note">This function is too large to draw here. <code>--dot</code> writes it for Graphviz.</p>`;
  }
  const texts = blocks.map(abridged);
  const graph = new Layout({ multigraph: true }).setGraph({ nodesep: 24, ranksep: 30, edgesep: 14 });
  for (const [i, lines] of texts.entries()) {
    const columns = Math.max(...lines.map(({ length }) => length));
    graph.setNode(`b${i}`, { width: columns * CHARACTER + 2 * PADDING, height: lines.length * LINE + 14 });
  }
  // A jump back is laid out as one forward, so that blocks stay in their order.
  const ends = ({ from, to }: DiagramEdge): [string, string] => [`b${Math.min(from, to)}`, `b${Math.max(from, to)}`];
  const routes = arrows.map((arrow) => {
    const { label } = arrow;
    const route = { width: label.length * CHARACTER, height: label ? 12 : 0, labelpos: "c" };
    return { arrow, route: route as typeof route & Point & { points: Point[] } };
  });
  for (const [i, { arrow, route }] of routes.entries()) graph.setEdge(...ends(arrow), route, `e${i}`);
  layout(graph);

  const lines = routes.map(({ arrow: { from, to, label }, route }) => {
    const text = label && html`<text x="${round(route.x)}" y="${round(route.y + 4)}">${label}</text>`;
    return html`<g class="edge ${to <= from && "back"}">${arrowView(to < from ? route.points.toReversed() : route.points)}${text}</g>`;
  });
  const boxes = texts.map((_, i) => graph.node(`b${i}`) as Box);
  const bends = routes.flatMap(({ route }) =>
    route.points.map((point) => ({ ...point, width: route.width, height: 0 })),
  );
  const [left, width] = extentOf([...boxes, ...bends].map((box) => [box.x, box.width]));
  const [top, height] = extentOf([...boxes, ...bends].map((box) => [box.y, box.height]));
  // It shrinks to fit its frame, but only while it can be read.
  const size = `width:${width}px;min-width:${Math.round(width * 0.7)}px`;
  return html`<div class="graph" tabindex="0"><svg role="img" aria-label="The graph of ${name}" style="${size}" viewBox="${left} ${top} ${width} ${height}">${lines}${boxes.map((box, i) => blockView(texts[i], blocks[i], box))}</svg></div>`;
}

/** A function under its name, folded away unless `isOpen`. */
export function functionView(diagram: Diagram, isOpen: boolean): Html {
  const summary = html`<code>fn ${diagram.name}</code> <span class="note">${countOf(diagram.blocks.length, "block")}</span>`;
  return html`<details class="function" ${isOpen && "open"}><summary>${summary}</summary>${diagramView(diagram)}</details>`;
}
