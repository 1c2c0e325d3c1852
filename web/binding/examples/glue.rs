//! `glue WASM FOLDER` writes the JavaScript that calls the binding.
//!
//! `wasm-bindgen`'s own command does the same, but must be installed at exactly the version in the lock file. This is an
//! example and not a binary because `cargo install --git` refuses to choose between two packages that have one.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: glue WASM FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("binding").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
