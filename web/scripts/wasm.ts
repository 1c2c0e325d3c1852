// Builds the library, and writes it to generated/ with the script that calls it.

import { homedir } from "node:os";
import path from "node:path";
import { cargo, OUTPUT, ROOT, TARGET } from "./cargo.js";

// The messages of panics name their source files, which would tell every reader where the builder's home is.
const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? path.join(homedir(), ".cargo")}=cargo`;
cargo("build", "--profile", "wasm", "--target", TARGET, "--config", `target.${TARGET}.rustflags=${JSON.stringify([remap])}`);
const built = path.join(OUTPUT, TARGET, "wasm/lobshot_binding.wasm");
cargo("run", "--profile", "tool", "--example", "glue", "--", built, path.join(ROOT, "web/generated"));
