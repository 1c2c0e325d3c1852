//! Compiles `scenarios/` into the command, for `lobshot new --from`, and says how the command is linked.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDER: &str = "scenarios";

fn main() -> Result<(), Box<dyn Error>> {
    // If no path were named, a change to any file of the package would run this again.
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    link_for_a_quick_start();
    println!("cargo::rerun-if-changed={FOLDER}");
    let paths = files_below(Path::new(FOLDER))?;
    let mut examples = String::new();
    let mut all_texts = String::new();
    for path in paths.iter().filter(|path| is_toml(path)) {
        let text = fs::read_to_string(path)?;
        // A file with no title is only a base for others.
        if let Some(title) = text.lines().find_map(title_in) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            examples += &format!("Example {{ name: {name:?}, title: {title:?}, path: {path:?} }},\n");
        }
        all_texts += &text;
    }

    // A figure that someone has drawn beside its scenario is named by none, and is left out.
    let is_named = |path: &Path| all_texts.contains(&*path.file_name().unwrap_or_default().to_string_lossy());
    let mut files = String::new();
    for path in paths.iter().filter(|path| is_toml(path) || is_named(path)) {
        let bytes = format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))"#);
        files += &format!("ShippedFile {{ path: {path:?}, bytes: {bytes} }},\n");
    }

    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo has not set OUT_DIR")?);
    fs::write(output.join("examples.rs"), format!("&[\n{examples}]"))?;
    fs::write(output.join("files.rs"), format!("&[\n{files}]"))?;
    Ok(())
}

/// Much of the time of drawing an SVG goes on starting the command.
fn link_for_a_quick_start() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static") {
        // Its code is not moved to a random address, though the libraries, the heap and the stack still are.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder linked in, as `gcc -static-libgcc` does, there is no libgcc_s to load.
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state");
    }
}

/// In order of path, without hidden ones.
fn files_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(files_below(&entry.path())?);
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

fn title_in(line: &str) -> Option<&str> {
    Some(line.strip_prefix("title = \"")?.rsplit_once('"')?.0)
}
