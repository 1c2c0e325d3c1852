// Cargo with a Rust that can build for WebAssembly, which is installed if need be.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const TARGET = "wasm32-unknown-unknown";
/** It may be another compiler than the one that builds the command, so it has a folder of its own. */
export const OUTPUT = path.join(ROOT, "target/web");

/** conda-forge's Rust, for where rustup cannot add the target. */
const CONDA = path.join(ROOT, "target/web-toolchain");
const CONDA_PACKAGES = ["rust=1.96.0", `rust-std-${TARGET}=1.96.0`];

function hasTarget(): boolean {
  const { stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  return Boolean(stdout) && existsSync(stdout.trim());
}

function succeeds(program: string, ...words: string[]): boolean {
  console.error(`running ${program} ${words.join(" ")}`);
  return spawnSync(program, words, { stdio: "inherit" }).status === 0;
}

/** The search path on which `cargo` has the target. */
function searchPath(): string | undefined {
  const withConda = [path.join(CONDA, "bin"), process.env.PATH].join(path.delimiter);
  if (hasTarget()) return process.env.PATH;
  if (existsSync(path.join(CONDA, "lib/rustlib", TARGET))) return withConda;
  if (succeeds("rustup", "target", "add", TARGET) && hasTarget()) return process.env.PATH;
  if (succeeds("micromamba", "create", "-y", "-q", "-p", CONDA, "-c", "conda-forge", ...CONDA_PACKAGES)) return withConda;
  throw new Error(`Rust lacks the target ${TARGET}, and neither rustup nor micromamba could install it`);
}

/** Runs a command of cargo's on the binding. */
export function cargo(command: string, ...words: string[]): void {
  const shared = ["--locked", "--package", "lobshot-binding", "--target-dir", OUTPUT];
  execFileSync("cargo", [command, ...shared, ...words], { cwd: ROOT, stdio: "inherit", env: { ...process.env, PATH: searchPath() } });
}
