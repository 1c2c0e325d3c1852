// The author's font. A rule for it inside a shadow tree would be ignored, so it is added to the document.

import type { Outline } from "../protocol.js";

/** Each file covers a range, as in an SVG that the command writes. */
const WEIGHTS = ["1 500", "501 1000"];

let added = 0;

export class Font {
  /** For `font-family`. It is empty where the SVG is to inherit the page's. */
  readonly family: string;
  readonly #faces: FontFace[];

  constructor({ families, fonts }: Pick<Outline, "families" | "fonts">) {
    const name = `lobshot-${String(++added)}`;
    const names = fonts.length > 0 ? [name] : families;
    // A keyword such as `serif` must not be quoted, and a name with a digit must be.
    const written = names.map(name => (/^[a-z-]+$/i.test(name) ? name : `"${name}"`));
    this.family = names.length > 0 ? [...written, "sans-serif"].join(",") : "";
    this.#faces = fonts.map((bytes, index) => new FontFace(name, bytes, { weight: WEIGHTS[index] }));
    for (const face of this.#faces) document.fonts.add(face);
  }

  remove(): void {
    for (const face of this.#faces) document.fonts.delete(face);
  }
}
