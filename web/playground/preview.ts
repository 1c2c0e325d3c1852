// The live figure of the editor's text, which rewrites that text when it is dragged.

import { LobshotError } from "../src/failure.js";
import { FigureView } from "../src/figure/view.js";
import type { Frame } from "../src/protocol.js";
import type { Changed } from "./calls.js";
import type { Editor } from "./editor.js";
import { messageOf, part, showProblem } from "./page.js";
import { type Remote, Stopped } from "./remote.js";

/** In milliseconds. A worker that has been busy for less will probably finish before a new one could start. */
const PATIENCE = 250;

export class Preview {
  readonly #editor: Editor;
  readonly #remote: Remote;
  readonly #view: FigureView;
  /** Counts the texts, so that what comes back for an old one is dropped. */
  #edition = 0;

  constructor(editor: Editor, remote: Remote, onFrame: (frame: Frame, isHeld: boolean) => void) {
    this.#editor = editor;
    this.#remote = remote;
    this.#view = new FigureView(part("figure").attachShadow({ mode: "open" }), {
      drew: (frame, isHeld) => {
        if (!isHeld) {
          showProblem();
          editor.endDrag();
        }
        onFrame(frame, isHeld);
      },
      failed: error => {
        this.#fail(error);
      },
    });
    this.#view.follow(new AbortController().signal);
  }

  /** The text has changed, so the figure may no longer rewrite it. */
  outdate(): void {
    this.#edition++;
    this.#view.stop();
  }

  async draw(): Promise<void> {
    this.outdate();
    const edition = this.#edition;
    const remote = this.#remote;
    const rewrite = (text: string): void => {
      if (edition === this.#edition) this.#editor.rewrite(text);
    };
    const changed = ({ frame, text }: Changed): Frame => {
      rewrite(text);
      return frame;
    };
    if ((remote.busyFor ?? 0) > PATIENCE) remote.stop();
    try {
      const outline = await remote.call("open", this.#editor.text);
      if (edition !== this.#edition) return;
      this.#editor.underline([]);
      this.#view.show(
        {
          fit: page => remote.call("fit", page),
          drag: (...drag) => remote.call("drag", ...drag).then(changed),
          slide: (key, number) => remote.call("slide", key, number).then(changed),
          reset: () => remote.call("reset").then(rewrite),
        },
        outline,
      );
    } catch (error) {
      if (edition === this.#edition) this.#fail(error);
    }
  }

  /** Ends the drawing that is under way, if there is one. */
  stop(): void {
    if (this.#remote.busyFor === undefined) return;
    this.#remote.stop();
    this.#fail(new Stopped());
  }

  #fail(error: unknown): void {
    this.outdate();
    showProblem(error instanceof Stopped ? "Stopped. Change the scenario to draw it again." : messageOf(error));
    this.#editor.underline(error instanceof LobshotError ? error.mistakes : []);
    part("table").classList.add("stale");
  }
}
