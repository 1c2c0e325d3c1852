// What passes between a live figure and the library. src/web/ has the other side.

import type { Results } from "./results.js";

export type Point = [x: number, y: number];

/** What a figure takes from the page that it is on. */
export interface Page {
  width: number;
  /** Without one, the height is fitted. */
  height?: number;
  dark: boolean;
  background: string;
  font: string;
}

/** What stays the same from one drawing to the next. */
export interface Outline {
  language: string | null;
  /** That of the author's own page. */
  width: number;
  /** The author's choice of font: families, or the files for regular and bold text. Both may be empty. */
  families: string[];
  fonts: Uint8Array<ArrayBuffer>[];
  play: string;
  pause: string;
  reset: string;
  help: string;
  nudge: string;
  unset: string;
}

/** One drawing. */
export interface Frame {
  svg: string;
  width: number;
  height: number;
  /** Zero for a still. */
  duration: number;
  repeat: boolean;
  handles: Handle[];
  controls: Control[];
  results: Results;
}

export interface Handle {
  kind: "target" | "weapon" | "velocity" | "waypoints" | "obstacles";
  name: string;
  color: string;
  at: Point;
  /** Where the thing is that it moves. */
  base: Point;
  /** Whether it is a velocity of zero, as far as the page shows it. */
  is_at_rest: boolean;
}

export interface Control {
  key: string;
  label: string;
  from: number;
  to: number;
  step: number;
  value: number | null;
  /** The number goes in the place of `{value}`. */
  reading: string;
  decimal: string;
}

/** What a figure asks for drawings, on its own thread or in a worker. A change that fails is not made. */
export interface Drawer {
  /** The animation, fitted to the page. */
  fit(page: Page): Frame | Promise<Frame>;
  /** A still under the fitted axes, with a handle so many pixels from where it was then. */
  drag(handle: number, offset: Point, isByKey: boolean): Frame | Promise<Frame>;
  /** The same, with a slider at a number. */
  slide(key: string, number: number): Frame | Promise<Frame>;
  reset(): void | Promise<void>;
}
