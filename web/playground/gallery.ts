// The examples to start from.

import { create } from "../src/dom.js";

export interface Example {
  group: string;
  /** Its file's name, without the extension. */
  name: string;
  title: string;
  text: string;
}

export interface Gallery {
  examples: Example[];
  /** The bases and the tracks that they name. */
  files: Record<string, string>;
}

/** A heading and a grid of pictures for each group. */
export function galleryOf(examples: Example[], onChoice: (example: Example) => void): HTMLElement[] {
  const card = (example: Example): HTMLElement => {
    const picture = create("img", { loading: "lazy", src: `playground/gallery/${example.name}.svg`, alt: "" });
    const button = create("button", { type: "button", name: example.name }, picture, example.title);
    button.addEventListener("click", () => {
      onChoice(example);
    });
    return button;
  };
  const groups = [...new Set(examples.map(example => example.group))];
  return groups.flatMap(group => [
    create("h3", {}, group),
    create("div", {}, ...examples.filter(example => example.group === group).map(card)),
  ]);
}
