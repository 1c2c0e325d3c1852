// Builds the library, and writes it to generated/ with the script that calls it.

import path from "node:path";
import { cargo, OUTPUT, ROOT, TARGET } from "./cargo.js";

cargo("build", "--profile", "wasm", "--target", TARGET);
const built = path.join(OUTPUT, TARGET, "wasm/lobshot_binding.wasm");
cargo("run", "--profile", "tool", "--example", "glue", "--", built, path.join(ROOT, "web/generated"));
