import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Diagnostic } from "@nanoshade/pipeline";
import { html, tokensOf } from "@nanoshade/views";
import { basicSetup } from "codemirror";
import { byId, delegate, fill } from "./dom.ts";

/** Colours what is in sight, as the listings are coloured. */
function colours({ visibleRanges, state: { doc } }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  for (const { from, to } of visibleRanges) {
    let lineStart = from;
    for (const line of doc.sliceString(from, to).split("\n")) {
      for (const { start, end, kind } of tokensOf(line))
        marks.add(lineStart + start, lineStart + end, Decoration.mark({ class: kind }));
      lineStart += line.length + 1;
    }
  }
  return marks.finish();
}

const MOST_LISTED = 50;

export class Editor {
  private readonly view: EditorView;
  private readonly list = byId("diagnostics");
  private isReplacing = false;

  constructor(onEdit: () => void) {
    this.view = new EditorView({
      parent: byId("editor"),
      extensions: [
        basicSetup,
        lintGutter(),
        EditorView.decorations.of(colours),
        EditorView.contentAttributes.of({ "aria-label": "Shader source" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && !this.isReplacing && onEdit()),
      ],
    });
    delegate(this.list, "click", "[data-offset]", ({ dataset }) => {
      const anchor = Math.min(Number(dataset.offset), this.view.state.doc.length);
      this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
      this.view.focus();
    });
  }

  /** Its lines end in a line feed, whatever they were given with. */
  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings back what was there. */
  replace(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.isReplacing = true;
    this.view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
    this.isReplacing = false;
  }

  mark(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.view;
    const within = (offset: number): number => Math.min(offset, state.doc.length);
    const marks = diagnostics
      .filter(({ line }) => line > 0)
      .map(({ offset, length, severity, message, notes }) => ({
        from: within(offset),
        to: within(offset + length),
        severity,
        message: [message, ...notes.map((note) => `line ${note.line}: ${note.message}`)].join("\n"),
      }));
    this.view.dispatch(setDiagnostics(state, marks));
    const rows = diagnostics
      .slice(0, MOST_LISTED)
      .map(
        ({ line, column, offset, severity, message }) =>
          html`<button type="button" data-offset="${offset}"><b class="${severity}">${severity}</b> ${line > 0 && `${line}:${column} `}${message}</button>`,
      );
    fill(this.list, html`${rows}`);
  }
}
