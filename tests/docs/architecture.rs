//! The source keeps to the map in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each module's path below the crate, with the modules that it declares or uses.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_file_imports_itself_through_others() {
    let imports = imports();
    assert!(imports["figure::staged"].contains("figure::layout"), "imports are not being found");
    assert_eq!(in_circles(imports), [""; 0]);
}

#[test]
fn a_circle_is_found() {
    let module = |name: &str, used: &str| (name.to_owned(), BTreeSet::from([used.to_owned()]));
    let imports = [module("a", "b"), module("b", "c"), module("c", "b"), ("d".into(), BTreeSet::new())];
    assert_eq!(in_circles(imports.into()), ["b", "c"]);
}

#[test]
fn each_module_is_on_the_map_and_uses_only_those_above_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let first_cells = table.lines().filter_map(|line| line.split('|').nth(1));
    let order: Vec<&str> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let rank = |module: &str| {
        let top = module.split("::").next().unwrap();
        order.iter().position(|name| *name == top).unwrap_or_else(|| panic!("`{top}` is not on the map"))
    };
    let imports = imports();
    for (module, used) in imports.iter().filter(|(module, _)| !module.is_empty()) {
        for other in used {
            assert!(rank(other) <= rank(module), "`{module}` uses `{other}`, which is below it on the map");
        }
    }
    for name in &order {
        assert!(imports.contains_key(*name), "`{name}` is on the map, but is no module");
    }
}

/// What is left once every module that uses none, or that none uses, has been taken away in turn.
fn in_circles(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.iter().any(|other| before.contains_key(other))
                && before.values().any(|used| used.contains(module))
        });
        if imports.len() == before.len() {
            return imports.into_keys().collect();
        }
    }
}

fn imports() -> Imports {
    let mut sources = BTreeMap::new();
    read_modules("", Path::new("src/lib.rs"), &mut sources);
    let file_of = |path: Vec<&str>| {
        (0..=path.len())
            .rev()
            .map(|length| path[..length].join("::"))
            .find(|name| sources.contains_key(name))
            .unwrap()
    };
    let used_by = |module: &String, code: &str| {
        let mut used: BTreeSet<String> = children(code).map(|child| joined(module, child)).collect();
        for path in paths(code) {
            let mut resolved: Vec<&str> = module.split("::").collect();
            for part in path.split("::") {
                match part {
                    "crate" => resolved.clear(),
                    "super" => drop(resolved.pop()),
                    name => resolved.push(name),
                }
            }
            used.insert(file_of(resolved));
        }
        used.remove(module);
        used
    };
    sources.iter().map(|(module, code)| (module.clone(), used_by(module, code))).collect()
}

/// Reads a module and those below it, without comments and unit tests.
fn read_modules(module: &str, file: &Path, sources: &mut BTreeMap<String, String>) {
    let text = fs::read_to_string(file).unwrap().replace("#[cfg(test)]\nmod tests;", "");
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    for child in children(&code) {
        let folder = file.with_file_name(child);
        let child_file = if folder.is_dir() { folder.join("mod.rs") } else { folder.with_extension("rs") };
        read_modules(&joined(module, child), &child_file, sources);
    }
    sources.insert(module.into(), code);
}

fn children(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| line.rsplit_once("mod ")?.1.strip_suffix(';'))
}

fn joined(module: &str, child: &str) -> String {
    if module.is_empty() { child.into() } else { format!("{module}::{child}") }
}

/// Every path that starts with `crate` or `super`, with a list in braces spelt out as a path for each item.
fn paths(code: &str) -> Vec<String> {
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(at, _)| at);
    let mut paths = Vec::new();
    for start in starts.filter(|&at| !code[..at].ends_with(is_in_path) && !code[..at].ends_with("(in ")) {
        let rest = &code[start..];
        let (path, after) = rest.split_at(rest.find(|c| !is_in_path(c)).unwrap());
        match after.strip_prefix('{') {
            Some(list) if path.ends_with("::") => {
                let items = list
                    .split('}')
                    .next()
                    .unwrap()
                    .split(',')
                    .filter_map(|item| item.split_whitespace().next());
                paths.extend(items.map(|item| format!("{path}{item}")));
            }
            _ => paths.push(path.to_owned()),
        }
    }
    paths
}
