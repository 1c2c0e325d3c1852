// Writes dist/ from the sources and from generated/.

import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, type Metafile, type Plugin, transform } from "esbuild";
import { readGallery } from "./gallery.js";

/** Gives a style sheet that is imported with `?text` as a string. */
const styleAsText: Plugin = {
  name: "style-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path, suffix }) => {
      if (suffix !== "?text") return undefined;
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

/** The packages that are bundled ask that their licences go with them. */
function licences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(input => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  const notice = (folder: string): string => {
    const file = ["LICENSE", "LICENCE"].map(name => path.join(folder, name)).find(existsSync);
    if (file === undefined) throw new Error(`${folder} has no licence`);
    return `${folder.replace("node_modules/", "")}\n\n${readFileSync(file, "utf8")}`;
  };
  return [...new Set(folders)].sort().map(notice).join("\n\n");
}

const { gallery, pictures } = readGallery();
rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    index: "src/index.ts",
    element: "src/element.ts",
    "playground/main": "playground/main.ts",
    "playground/worker": "playground/worker.ts",
    "playground/style": "playground/style.css",
  },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  define: { GALLERY: JSON.stringify(gallery) },
  plugins: [styleAsText],
});
writeFileSync("dist/playground/licences.txt", licences(metafile));
mkdirSync("dist/playground/gallery");
for (const [name, picture] of pictures) writeFileSync(`dist/playground/gallery/${name}.svg`, picture);
cpSync("playground/index.html", "dist/index.html");
cpSync("generated/binding_bg.wasm", "dist/lobshot.wasm");
cpSync("../LICENSE", "dist/LICENSE");
