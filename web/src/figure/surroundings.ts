// The colours and the font of the page around a figure.

import type { Page } from "../protocol.js";

export type Surroundings = Pick<Page, "dark" | "background" | "font">;

/** Text that is brighter than this, of 255, is taken to be on a dark page. */
const BRIGHT = 140;

let pixel: CanvasRenderingContext2D | null = null;

/** Colours in any of CSS's notations, laid one over another, as red, green and blue. */
function mixed(colors: string[]): number[] {
  pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pixel) return [];
  pixel.clearRect(0, 0, 1, 1);
  for (const color of colors) {
    pixel.fillStyle = color;
    pixel.fillRect(0, 0, 1, 1);
  }
  return [...pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/**
 * The text's colour tells the theme, however the page switches that. The element's `outline-color` must be `Canvas`,
 * which is what lies under a page with no background.
 */
export function surroundingsOf(element: Element): Surroundings {
  const style = getComputedStyle(element);
  const backgrounds: string[] = [];
  for (let under: Element | null = element; under; under = parentOf(under)) {
    backgrounds.unshift(getComputedStyle(under).backgroundColor);
  }
  const [red = 0, green = 0, blue = 0] = mixed([style.color]);
  return {
    dark: 0.299 * red + 0.587 * green + 0.114 * blue > BRIGHT,
    background: `rgb(${mixed([style.outlineColor, ...backgrounds]).join(" ")})`,
    font: style.fontFamily,
  };
}

/** Calls back whenever they may have changed, until the signal is aborted. */
export function watchSurroundings(element: Element, onChange: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(onChange);
  for (let around = parentOf(element); around; around = parentOf(around)) observer.observe(around, { attributes: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange, { signal });
  // A theme may fade in, or come with a style sheet that has yet to load.
  const onArrival = ({ target }: Event): void => {
    if (target instanceof HTMLLinkElement || (target instanceof Element && target.contains(element))) onChange();
  };
  for (const type of ["transitionend", "load"]) document.addEventListener(type, onArrival, { capture: true, signal });
}
