// A live figure: its drawing, its handles and its sliders. Both the element and the playground show one.

import { create } from "../dom.js";
import type { Drawer, Frame, Outline } from "../protocol.js";
import { Sliders } from "../sliders.js";
import { Font } from "./font.js";
import { Handles } from "./handles.js";
import { Queue } from "./queue.js";
import { Screen } from "./screen.js";
import style from "./style.css?text";
import { surroundingsOf, watchSurroundings } from "./surroundings.js";

/** In milliseconds. A key has no release that ends a move, so a pause this long does. */
const KEY_PAUSE = 700;

/** In pixels, until the scenario says. */
const DEFAULT_WIDTH = 800;

export interface ViewListener {
  /** `isHeld` is true for the stills during a drag. */
  drew(frame: Frame, isHeld: boolean): void;
  /** The figure cannot be drawn. A change that is refused is not reported, since the figure just stays as it was. */
  failed(error: unknown): void;
}

interface Subject {
  drawer: Drawer;
  outline: Outline;
  font: Font;
  /** The height of its first drawing at this width. It keeps that, so that the page around it does not move. */
  resting?: Pick<Frame, "width" | "height">;
  isChanged: boolean;
  /** The surroundings and the width that it was last fitted to. */
  fittedTo?: string;
}

export class FigureView {
  readonly #listener: ViewListener;
  readonly #queue = new Queue();
  readonly #screen = new Screen();
  readonly #handles: Handles;
  readonly #sliders: Sliders;
  readonly #play = create("button", { type: "button", className: "play" });
  readonly #help = create("span", { id: "help" });
  readonly #reset = create("button", { type: "button", className: "reset" });
  readonly #root = create("div", { className: "figure" });
  /** As an image would, it asks a float or a table's cell for the figure's width, and gives way if there is less. */
  readonly #strut = create("canvas", { className: "strut", width: DEFAULT_WIDTH, height: 0, ariaHidden: "true" });
  #subject: Subject | undefined;
  #isSeen = true;
  /** Whether a drag or a slide is under way, and the key of a slider's. */
  #held: { key?: string } | undefined;
  #isPointerOnSlider = false;
  #keyTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(shadow: ShadowRoot, listener: ViewListener) {
    this.#listener = listener;
    this.#handles = new Handles({
      move: (handle, offset, isByKey) => {
        this.#change(`handle ${String(handle)}`, undefined, isByKey, drawer => drawer.drag(handle, offset, isByKey));
      },
      release: () => {
        this.#release();
      },
    });
    const sliders = this.#sliderHolder();
    this.#sliders = new Sliders(sliders, (key, number) => {
      this.#change(`slider ${key}`, key, !this.#isPointerOnSlider, drawer => drawer.slide(key, number));
    });
    this.#play.addEventListener("click", () => {
      this.#screen.toggle();
      this.#showButtons();
    });
    this.#reset.addEventListener("click", () => {
      this.reset();
    });
    const stage = create("div", { className: "stage" }, this.#screen.element, this.#handles.element);
    const bar = create("div", { className: "bar" }, this.#play, this.#help, this.#reset);
    bar.part.add("bar");
    this.#root.append(stage, bar, sliders);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#strut, this.#root);
  }

  /** Follows the page's width, theme and scrolling, until the signal is aborted. */
  follow(signal: AbortSignal): void {
    const refit = (): void => {
      // Drawing changes the element's height, which an observer may not do while it is being told of a size.
      requestAnimationFrame(() => {
        this.#fit(false);
      });
    };
    const size = new ResizeObserver(refit);
    const sight = new IntersectionObserver(entries => {
      this.#screen.isSeen = this.#isSeen = entries.at(-1)?.isIntersecting ?? true;
      refit();
    });
    for (const observer of [size, sight]) {
      observer.observe(this.#root);
      signal.addEventListener("abort", () => {
        observer.disconnect();
      });
    }
    watchSurroundings(this.#root, refit, signal);
  }

  /** Draws another scenario. The last drawing stays until this one is ready. */
  show(drawer: Drawer, outline: Outline): void {
    this.stop();
    this.#strut.width = outline.width;
    this.#subject = { drawer, outline, font: new Font(outline), isChanged: false };
    this.#fit(true);
  }

  /** Asks nothing more of the drawer. */
  stop(): void {
    this.#queue.clear();
    this.#subject?.font.remove();
    this.#subject = this.#held = undefined;
    this.#root.inert = true;
  }

  /** Takes the drawing away too. */
  clear(): void {
    this.stop();
    this.#root.classList.remove("drawn");
  }

  reset(): void {
    const subject = this.#subject;
    if (!subject) return;
    this.#held = undefined;
    this.#queue.add("reset", async () => {
      await Promise.resolve(subject.drawer.reset()).catch(() => undefined);
      subject.isChanged = false;
    });
    this.#fit(true);
  }

  #sliderHolder(): HTMLElement {
    const holder = create("div", { className: "sliders" });
    holder.part.add("sliders");
    holder.addEventListener("pointerdown", () => {
      this.#isPointerOnSlider = true;
      const press = new AbortController();
      const end = (): void => {
        press.abort();
        this.#isPointerOnSlider = false;
        this.#release();
      };
      // A browser cancels a finger's pointer once the slider has taken it, so the touch is waited for instead.
      for (const type of ["pointerup", "touchend", "touchcancel"]) addEventListener(type, end, press);
    });
    // A book may turn its page on the arrow keys.
    holder.addEventListener("keydown", event => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    });
    return holder;
  }

  #change(kind: string, key: string | undefined, isByKey: boolean, draw: (drawer: Drawer) => Frame | Promise<Frame>): void {
    const subject = this.#subject;
    if (!subject) return;
    this.#held = { key };
    clearTimeout(this.#keyTimer);
    if (isByKey) {
      this.#keyTimer = setTimeout(() => {
        this.#release();
      }, KEY_PAUSE);
    }
    this.#queue.add(kind, async () => {
      try {
        const frame = await draw(subject.drawer);
        subject.isChanged = true;
        this.#present(subject, frame, true, true);
      } catch {
        // The scenario cannot have these numbers, so the handle stays where it last could be.
      }
    });
  }

  #release(): void {
    clearTimeout(this.#keyTimer);
    if (!this.#held) return;
    this.#held = undefined;
    this.#fit(true);
  }

  /** Unless there is something new to draw, it is fitted only if its page has changed and it can be seen. */
  #fit(isNew: boolean): void {
    const subject = this.#subject;
    const width = Math.round(this.#root.clientWidth);
    if (!subject || this.#held) return;
    if (isNew) subject.fittedTo = undefined;
    if (width === 0 || (!this.#isSeen && !isNew)) return;
    const page = { width, ...surroundingsOf(this.#root) };
    const fittedTo = JSON.stringify(page);
    if (fittedTo === subject.fittedTo) return;
    subject.fittedTo = fittedTo;
    this.#root.classList.toggle("dark", page.dark);
    this.#handles.restart();
    this.#queue.add("fit", async () => {
      try {
        const height = subject.isChanged && subject.resting?.width === width ? subject.resting.height : undefined;
        const frame = await subject.drawer.fit({ ...page, height });
        subject.resting = { width, height: frame.height };
        this.#present(subject, frame, isNew, false);
      } catch (error) {
        if (subject === this.#subject) this.#listener.failed(error);
      }
    });
  }

  #present(subject: Subject, frame: Frame, restarts: boolean, isHeld: boolean): void {
    if (subject !== this.#subject) return;
    const root = this.#root;
    root.inert = false;
    root.classList.add("drawn");
    // A legend that appears during a drag takes the place of the buttons, so that the sliders stay where they are.
    const growth = frame.height - (subject.resting?.height ?? frame.height);
    root.style.setProperty("--growth", `${String(growth)}px`);
    root.classList.toggle("grown", growth > 0);
    if (!isHeld) this.#play.hidden = frame.duration === 0;
    if (subject.outline.language === null) root.removeAttribute("lang");
    else root.lang = subject.outline.language;
    this.#screen.element.style.fontFamily = subject.font.family;
    this.#screen.show(frame, restarts);
    this.#handles.show(frame, subject.outline.nudge);
    this.#sliders.show(frame.controls, subject.outline.unset, this.#held?.key);
    this.#help.textContent = frame.handles.length > 0 ? subject.outline.help : "";
    this.#reset.hidden = frame.handles.length + frame.controls.length === 0;
    this.#showButtons();
    this.#listener.drew(frame, isHeld);
  }

  #showButtons(): void {
    if (!this.#subject) return;
    const { outline, isChanged } = this.#subject;
    this.#play.ariaLabel = this.#play.title = this.#screen.isPaused ? outline.play : outline.pause;
    this.#play.classList.toggle("paused", this.#screen.isPaused);
    this.#reset.textContent = outline.reset;
    // A disabled button would lose the focus.
    this.#reset.ariaDisabled = String(!isChanged);
  }
}
