// The rings that a reader drags, by pointer or by keyboard. They lie over the drawing and outlive it, so a drag and
// the focus go on while it is replaced.

import { create } from "../dom.js";
import type { Frame, Handle, Point } from "../protocol.js";

/** In the figure's pixels, for each press of an arrow key. */
const STEP = 4;
const STEP_WITH_SHIFT = 20;

const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface HandleListener {
  /** A handle is now so far from where the figure was fitted. */
  move(handle: number, offset: Point, isByKey: boolean): void;
  release(): void;
}

export class Handles {
  readonly element = create("div", { className: "handles" });
  readonly #listener: HandleListener;
  readonly #rings: HTMLButtonElement[] = [];
  /** How far each has been moved since the figure was fitted. */
  readonly #offsets = new Map<number, Point>();
  #width = 1;
  #pointer: number | undefined;

  constructor(listener: HandleListener) {
    this.#listener = listener;
  }

  /** The figure is about to be fitted afresh, so moves count from where the handles then are. */
  restart(): void {
    this.#offsets.clear();
  }

  /** `help` tells a screen reader how to move one. */
  show({ handles, width, height }: Frame, help: string): void {
    this.#width = width;
    for (const ring of this.#rings.splice(handles.length)) ring.remove();
    handles.forEach((handle, index) => {
      const ring = (this.#rings[index] ??= this.#add(index));
      // One that has left the figure waits at its edge.
      const share = (length: number, whole: number): string => `${String(100 * Math.min(Math.max(length / whole, 0), 1))}%`;
      Object.assign(ring.style, { left: share(handle.at[0], width), top: share(handle.at[1], height), color: handle.color });
      ring.dataset.handle = handle.kind;
      ring.ariaLabel = ring.title = handle.name;
      ring.ariaDescription = help;
      pointArrow(ring, handle);
    });
  }

  #add(index: number): HTMLButtonElement {
    const ring = create("button", { type: "button" }, create("span"));
    ring.part.add("handle");
    ring.addEventListener("pointerdown", event => {
      this.#follow(ring, index, event);
    });
    ring.addEventListener("keydown", event => {
      this.#nudge(index, event);
    });
    this.element.append(ring);
    return ring;
  }

  #follow(ring: HTMLElement, index: number, press: PointerEvent): void {
    if (press.button !== 0 || this.#pointer !== undefined) return;
    this.#pointer = press.pointerId;
    ring.setPointerCapture(press.pointerId);
    ring.classList.add("held");
    let last = this.#placeOf(press);
    const drag = new AbortController();
    const move = (event: PointerEvent): void => {
      if (event.pointerId !== press.pointerId) return;
      const [x, y] = this.#placeOf(event);
      if (x !== last[0] || y !== last[1]) this.#moveBy(index, [x - last[0], y - last[1]], false);
      last = [x, y];
    };
    const end = (event: PointerEvent): void => {
      if (event.pointerId !== press.pointerId) return;
      drag.abort();
      this.#pointer = undefined;
      ring.classList.remove("held");
      this.#listener.release();
    };
    ring.addEventListener("pointermove", move, drag);
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) ring.addEventListener(type, end, drag);
  }

  /** In the figure's own pixels, wherever the page has scrolled to and however it is scaled. */
  #placeOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = this.element.getBoundingClientRect();
    return [((clientX - left) * this.#width) / width, ((clientY - top) * this.#width) / width];
  }

  #nudge(index: number, event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    // A book may turn its page on these keys.
    event.preventDefault();
    event.stopPropagation();
    if (this.#pointer !== undefined) return;
    const step = event.shiftKey ? STEP_WITH_SHIFT : STEP;
    this.#moveBy(index, [step * direction[0], step * direction[1]], true);
  }

  #moveBy(index: number, step: Point, isByKey: boolean): void {
    const [right, down] = this.#offsets.get(index) ?? [0, 0];
    const offset: Point = [right + step[0], down + step[1]];
    this.#offsets.set(index, offset);
    this.#listener.move(index, offset, isByKey);
  }
}

/** The style draws a velocity's arrow from these. */
function pointArrow(ring: HTMLElement, { at, base, is_at_rest }: Handle): void {
  ring.classList.toggle("resting", is_at_rest);
  const right = at[0] - base[0];
  const down = at[1] - base[1];
  ring.style.setProperty("--length", `${String(Math.hypot(right, down))}px`);
  ring.style.setProperty("--angle", `${String(Math.atan2(down, right))}rad`);
}
