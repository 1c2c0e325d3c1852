// The playground's examples, which are those of docs/gallery.md.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Example, Gallery } from "../playground/gallery.js";
import { ROOT } from "./cargo.js";

const read = (file: string): string => readFileSync(path.join(ROOT, file), "utf8");

/** With each example's picture, by its name. */
export function readGallery(): { gallery: Gallery; pictures: Map<string, string> } {
  const pictures = new Map<string, string>();
  const examples: Example[] = [];
  for (const section of read("docs/gallery.md").split(/^## /m).slice(1)) {
    const group = section.slice(0, section.indexOf("\n"));
    for (const [, file = ""] of section.matchAll(/^### \[.*\]\(\.\.\/scenarios\/(.*)\.toml\)/gm)) {
      const name = path.basename(file);
      const picture = read(`output/${file}.svg`);
      const text = read(`scenarios/${file}.toml`);
      // Without its animation, a figure is its last frame.
      pictures.set(name, picture.replace(/<(animate|animateTransform|set)\b[^>]*\/>/g, ""));
      examples.push({ group, name, title: /^title = "(.*)"/m.exec(text)?.[1] ?? name, text });
    }
  }
  // What is left in scenarios/ is the bases and the tracks that the examples name.
  const files: Record<string, string> = {};
  for (const file of readdirSync(path.join(ROOT, "scenarios"), { recursive: true, encoding: "utf8" }).sort()) {
    const { name, base, ext } = path.parse(file);
    if (ext !== "" && !(ext === ".toml" && pictures.has(name))) files[base] = read(`scenarios/${file}`);
  }
  return { gallery: { examples, files }, pictures };
}
