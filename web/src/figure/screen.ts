// The drawing itself, and whether it plays.

import { create } from "../dom.js";
import type { Frame } from "../protocol.js";

/** In seconds. The very end of a loop is its start again, and Firefox rounds to this. */
const INSTANT = 0.001;

export class Screen {
  readonly element = create("div", { className: "screen" });
  #frame: Frame | undefined;
  #svg: SVGSVGElement | null = null;
  #isPaused = false;
  #isSeen = true;

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** The animation starts again, or goes on from the same time. While it is paused, it shows its end. */
  show(frame: Frame, restarts: boolean): void {
    const time = restarts ? 0 : (this.#svg?.getCurrentTime() ?? 0);
    this.#frame = frame;
    // The library has escaped whatever the scenario says.
    this.element.innerHTML = frame.svg;
    this.#svg = this.element.querySelector("svg");
    this.#run();
    this.#svg?.setCurrentTime(restarts && this.#isPaused ? Math.max(frame.duration - INSTANT, 0) : time);
  }

  toggle(): void {
    this.#isPaused = !this.#isPaused;
    const isOver = this.#frame?.repeat === false && (this.#svg?.getCurrentTime() ?? 0) >= this.#frame.duration - INSTANT;
    if (isOver && !this.#isPaused) this.#svg?.setCurrentTime(0);
    this.#run();
  }

  /** One that is off screen rests. */
  set isSeen(isSeen: boolean) {
    this.#isSeen = isSeen;
    this.#run();
  }

  #run(): void {
    if (this.#isSeen && !this.#isPaused) this.#svg?.unpauseAnimations();
    else this.#svg?.pauseAnimations();
  }
}
