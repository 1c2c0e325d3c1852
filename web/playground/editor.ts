// The editor of the scenario's text.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, runScopeHandlers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import type { Mistake } from "../src/failure.js";
import { OWN_PATH } from "./calls.js";
import { complete } from "./completion.js";

/** Marks a change that the figure has made, and so has no need to hear of. */
const byFigure = Annotation.define<boolean>();

const highlighter = tagHighlighter([
  { tag: tags.comment, class: "tok-comment" },
  { tag: tags.atom, class: "tok-heading" },
  { tag: tags.string, class: "tok-string" },
  { tag: tags.number, class: "tok-number" },
]);

export class Editor {
  readonly #view: EditorView;
  /** When the drag began that is rewriting the text. */
  #dragTime: number | undefined;

  constructor(parent: HTMLElement, text: string, onChange: (isByFigure: boolean) => void) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history({ joinToEvent: (change, isAdjacent) => isAdjacent || change.annotation(byFigure) === true }),
        closeBrackets(),
        autocompletion({ override: [complete], icons: false }),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        StreamLanguage.define(toml),
        syntaxHighlighting(highlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Scenario" }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged) onChange(transactions.every(change => change.annotation(byFigure)));
        }),
      ],
    });
    // After a drag, the focus is on the figure.
    addEventListener("keydown", event => {
      const isUndoOrRedo = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
      if (isUndoOrRedo && !event.defaultPrevented && runScopeHandlers(this.#view, event, "editor")) event.preventDefault();
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Puts another scenario in its place. Undo brings this one back. */
  replace(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full"), selection: { anchor: 0 }, scrollIntoView: false });
  }

  /** Takes the figure's numbers. All until `endDrag` is one step to undo, since it is given one time. */
  rewrite(text: string): void {
    const old = this.text;
    if (text === old) return;
    // Only what differs is replaced, which keeps the cursor and the scrolling where they are.
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    let kept = 0;
    while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const isFirst = this.#dragTime === undefined;
    this.#dragTime ??= Date.now();
    const annotations = [byFigure.of(true), Transaction.time.of(this.#dragTime)];
    this.#view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: isFirst ? [...annotations, isolateHistory.of("before")] : annotations,
    });
  }

  endDrag(): void {
    this.#dragTime = undefined;
  }

  /** Underlines those that are in this text. */
  underline(mistakes: Mistake[]): void {
    const { state } = this.#view;
    const diagnostic = ({ message, hint, from, to }: Mistake): Diagnostic => ({
      severity: "error",
      message: hint === null ? message : `${message}\n${hint}`,
      from: Math.min(from, state.doc.length),
      to: Math.min(to, state.doc.length),
    });
    this.#view.dispatch(setDiagnostics(state, mistakes.filter(({ file }) => file === OWN_PATH).map(diagnostic)));
  }
}
