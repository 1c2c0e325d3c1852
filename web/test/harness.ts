// A static server, browsers and the command, for the tests.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import puppeteer, { type Browser, type Page } from "puppeteer-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const DIST = path.join(ROOT, "web/dist");

export const read = (file: string): string => readFileSync(path.join(ROOT, file), "utf8");

/** What the command prints. */
export function lobshot(words: string[], input?: string): string {
  return execFileSync("cargo", ["run", "--locked", "-q", "--", ...words], { cwd: ROOT, input, encoding: "utf8", stdio: "pipe" });
}

/** The textbook's low angle in degrees, to a target that is so far across and up. */
export function lowPitch(speed: number, gravity: number, [x, y]: number[]): number {
  const root = Math.sqrt(speed ** 4 - gravity * (gravity * x! ** 2 + 2 * y! * speed ** 2));
  return (Math.atan((speed ** 2 - root) / (gravity * x!)) * 180) / Math.PI;
}

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** What is served in place of the folder's files. A number is a status, and an object a redirect. */
  routes: Record<string, string | Uint8Array | number | { to: string }>;
  requests: string[];
  close(): void;
}

export async function serve(folder = DIST): Promise<Site> {
  const server = createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url!, site.url).pathname);
    site.requests.push(name);
    const file = path.join(folder, name);
    const body = site.routes[name] ?? (existsSync(file) && statSync(file).isFile() ? readFileSync(file) : 404);
    if (typeof body === "number") response.writeHead(body).end();
    else if (typeof body === "object" && "to" in body) response.writeHead(302, { location: body.to }).end();
    else response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "text/plain", "cache-control": "no-store" }).end(body);
  });
  await new Promise<void>(resolve => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const site: Site = { url, routes: {}, requests: [], close: () => server.close().closeAllConnections() };
  return site;
}

function onPath(program: string): string {
  const found = ["", ...process.env.PATH!.split(path.delimiter)].map(folder => path.resolve(folder, program)).find(existsSync);
  assert.ok(found, `${program} is not on PATH`);
  return found;
}

export function launch(name: "chromium" | "firefox"): Promise<Browser> {
  if (name === "firefox") return puppeteer.launch({ browser: "firefox", executablePath: onPath(process.env.FIREFOX ?? "firefox-esr") });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ executablePath: onPath(process.env.CHROMIUM ?? "chromium"), args });
}

/** Waits until `look` gives something, and gives that. */
export async function eventually<T>(look: () => Promise<T | false | undefined | null> | T | false | undefined): Promise<T> {
  for (const end = Date.now() + 60_000; Date.now() < end; await new Promise(resolve => setTimeout(resolve, 30))) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never happened: ${look.toString()}`);
}

export interface Place {
  x: number;
  y: number;
}

/** The middle of what a selector finds, which may look into shadow trees with `>>>`. */
export async function middle(page: Page, selector: string): Promise<Place> {
  const element = await eventually(() => page.$(selector));
  return element.evaluate(element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

/** Presses on it and moves, without letting go. */
export async function pull(page: Page, selector: string, right: number, down: number): Promise<Place> {
  const { x, y } = await middle(page, selector);
  const from = { x: Math.round(x), y: Math.round(y) };
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + right, from.y + down, { steps: 4 });
  return { x: x + right, y: y + down };
}

export async function arrives(page: Page, selector: string, at: Place): Promise<void> {
  await eventually(async () => {
    const { x, y } = await middle(page, selector);
    return Math.hypot(x - at.x, y - at.y) < 1.5;
  });
}
