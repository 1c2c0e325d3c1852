// The binding is empty on any other target, so the usual run of clippy would not see it.

import { cargo, TARGET } from "./cargo.js";

cargo("clippy", "--profile", "tool", "--target", TARGET, "--", "-D", "warnings");
cargo("clippy", "--profile", "tool", "--examples", "--", "-D", "warnings");
