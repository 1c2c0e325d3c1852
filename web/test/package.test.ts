import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { eventually, launch, read, ROOT, serve } from "./harness.js";

const WEB = path.join(ROOT, "web");
const folder = mkdtempSync(path.join(tmpdir(), "lobshot-"));
const run = (program: string, words: string[], cwd = folder): string => execFileSync(program, words, { cwd, encoding: "utf8" });
const write = (name: string, text: string): void => writeFileSync(path.join(folder, name), text);

const tarball = run("npm", ["pack", "--silent", "--pack-destination", folder], WEB).trim();
write("package.json", '{ "type": "module" }');
write("shot.toml", read("scenarios/moving.toml"));
run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`]);
after(() => rmSync(folder, { recursive: true }));

test("the tarball has the crate's version", () => {
  assert.equal(tarball, `lobshot-${/^version = "(.*)"/m.exec(read("Cargo.toml"))![1]}.tgz`);
});

test("installed elsewhere, it draws in Node", () => {
  write("draw.js", `import { load } from "lobshot"; import fs from "node:fs";
    process.stdout.write((await load()).svg(fs.readFileSync("shot.toml", "utf8")));`);
  assert.equal(run("node", ["draw.js"]), read("output/moving.svg"));
});

test("its types hold for a user's compiler", () => {
  write("use.ts", `import { load } from "lobshot"; import "lobshot/element";
    const pitch: number = (await load()).solve("", { set: { seed: 1 } }).shots[0].pitch_deg;
    document.querySelector("lobshot-figure")?.addEventListener("lobshot-results", event => event.detail.results.shots[pitch]);
    // @ts-expect-error The text is required.
    (await load()).svg();`);
  const compiler = path.join(WEB, "node_modules/.bin/tsc");
  assert.equal(run(compiler, ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.ts"]), "");
});

test("and in a page, as an element and from a script", async () => {
  write("page.html", `<script type="module" src="node_modules/lobshot/dist/element.js"></script>
    <lobshot-figure src="shot.toml"></lobshot-figure>
    <script type="module">
      import { load } from "./node_modules/lobshot/dist/index.js";
      window.drawn = (await load()).svg(await (await fetch("shot.toml")).text());
    </script>`);
  const [site, browser] = [await serve(folder), await launch("chromium")];
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}page.html`);
    await eventually(() => page.$(">>> [data-marker=lob]"));
    assert.equal(await eventually(() => page.evaluate("window.drawn")), read("output/moving.svg"));
  } finally {
    await browser.close();
    site.close();
  }
});
