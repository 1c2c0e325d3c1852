// Compiles the player's scripts, which the command holds as text. The one argument is another folder for them.

import { build } from "esbuild";

await build({
  entryPoints: ["player/*.ts"],
  outdir: process.argv[2] ?? "../src/render/player/generated",
  bundle: true,
  format: "iife",
  target: "es2022",
  charset: "utf8",
});
