// Prints the table of live figures in docs/performance.md. It needs a build, Chromium and two idle cores.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { launch, middle, read, ROOT, serve } from "../test/harness.js";

const MOVES = 400;
const ROUNDS = 3;

const median = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
const kilobytes = (bytes: Uint8Array): string => `${Math.round(bytes.length / 1000).toLocaleString("en")} KB`;
const verdict = (bar: string, isMet: boolean): string => `${bar} ${isMet ? "met" : "**missed**"}`;

function nativeTime(): number {
  return parseFloat(execFileSync("cargo", ["bench", "--locked", "-q", "--no-default-features", "--bench", "figure"], { cwd: ROOT, encoding: "utf8" }));
}

/** The milliseconds from a pointer's move until the new drawing is in the page, and until it is laid out too. */
async function dragTimes(): Promise<{ drawn: number; laidOut: number }> {
  const site = await serve();
  site.routes["/moving.toml"] = read("scenarios/moving.toml");
  site.routes["/page.html"] = `<script type="module" src="element.js"></script>
    <lobshot-figure src="moving.toml" style="width: 800px"></lobshot-figure>
    <script>
      let start; window.times = [];
      addEventListener("pointermove", () => start = performance.now(), true);
      addEventListener("lobshot-results", event => {
        const drawn = performance.now() - start;
        event.target.getBoundingClientRect();
        if (event.detail.dragging) times.push([drawn, performance.now() - start]);
      });
    </script>`;
  const browser = await launch("chromium");
  const page = await browser.newPage();
  await page.setViewport({ width: 900, height: 800 });
  await page.goto(`${site.url}page.html`);
  const { x, y } = await middle(page, '>>> [data-handle="target"]');
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let move = 1; move <= MOVES; move++) await page.mouse.move(x - 30 * Math.sin(move / 8), y - 30 + 30 * Math.cos(move / 8));
  const times = (await page.evaluate("times")) as [number, number][];
  await browser.close();
  site.close();
  return { drawn: median(times.map(time => time[0])), laidOut: median(times.map(time => time[1])) };
}

let native = Infinity;
let drawn = Infinity;
let laidOut = Infinity;
for (let round = 0; round < ROUNDS; round++) {
  native = Math.min(native, nativeTime());
  const times = await dragTimes();
  drawn = Math.min(drawn, times.drawn);
  laidOut = Math.min(laidOut, times.laidOut);
}

const wasm = readFileSync("dist/lobshot.wasm");
const gzipped = gzipSync(wasm, { level: 9 });
const beside = (time: number): string => `${time.toFixed(1)} ms | native: ${native.toFixed(2)} ms | ${(time / native).toFixed(1)}×`;
console.log(`| Work | Live | Beside | Ratio | Must | Aim |
| --- | --- | --- | --- | --- | --- |
| A redraw of moving.toml during a drag | ${beside(drawn)} | ${verdict("3×", drawn <= 3 * native)} | |
| The same, with the browser's layout | ${beside(laidOut)} | | |
| \`lobshot.wasm\`, gzipped | ${kilobytes(gzipped)} | | | ${verdict("300 KB", gzipped.length <= 300e3)} | ${verdict("200 KB", gzipped.length <= 200e3)} |
| The same with Brotli, and as it is | ${kilobytes(brotliCompressSync(wasm))}, ${kilobytes(wasm)} | | | | |
| \`element.js\`, gzipped | ${kilobytes(gzipSync(readFileSync("dist/element.js"), { level: 9 }))} | | | | |`);
