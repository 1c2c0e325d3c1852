// Saving files from the page.

import { create } from "../src/dom.js";

/** Pixels to each of the figure's own, which keeps it sharp on most screens. */
const PNG_SCALE = 2;
/** In pixels. It is the command's limit too, and every browser's canvas can be so large. */
const LONGEST_SIDE = 4096;
/** In milliseconds. A browser reads the address some time after the click. */
const ADDRESS_LIFE = 60_000;

export function save(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  create("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, ADDRESS_LIFE);
}

/** A file's name from the scenario's title, with no extension. */
export function stemOf(text: string): string {
  const title = /^title\s*=\s*["'](.*)["']/m.exec(text)?.[1] ?? "";
  return (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["shot"]).slice(0, 8).join("-");
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = create("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(scale * image.width), Math.round(scale * image.height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
