//! Keys that a table cannot have, and what their author probably meant.

use super::declared;
use super::sites::{SiteId, Sites};
use super::tree::{Entry, Origin};
use crate::diagnostic::{Diagnostic, either, nearest};

/// A mistake for each key of a table that is not declared for it.
pub(crate) fn unknown_keys(sites: &Sites<'_>, table: SiteId) -> impl Iterator<Item = Diagnostic> {
    unknown_entries(sites, table).map(move |entry| unknown_key(&sites.name(table), sites.keys(table), entry))
}

/// Whether the table of `key` has an unknown key that probably stands for it.
pub(crate) fn is_misspelt(sites: &Sites<'_>, key: SiteId) -> bool {
    let table = sites.parent(key);
    unknown_entries(sites, table).any(|entry| meant(&entry.key, sites.keys(table)) == Some(sites.key(key)))
}

fn unknown_entries<'a>(sites: &'a Sites<'_>, table: SiteId) -> impl Iterator<Item = &'a Entry> {
    let known = sites.keys(table);
    sites.entries(table).iter().filter(|entry| !known.contains(&entry.key.as_str()))
}

fn unknown_key(table: &str, known: &[&'static str], entry: &Entry) -> Diagnostic {
    let key = &entry.key;
    let noun = if is_heading(entry) || entry.node.is_table() { "table" } else { "key" };
    let message = match table {
        "" => format!("unknown {noun} `{key}`"),
        table => format!("unknown {noun} `{key}` in [{table}]"),
    };
    entry.place.error(message).hint(hint(table, known, entry))
}

fn hint(table: &str, known: &[&'static str], entry: &Entry) -> String {
    let key = entry.key.as_str();
    if table == "variant" && matches!(key, "figure" | "sweep" | "words") {
        return format!("variants share the file's one [{key}]");
    }
    if table == "variant" && key == "note" {
        return "write [[note]], and name the variant in its place, like \"No lead/optimal.end\"".into();
    }
    let homes = homes(table, key);
    if homes.is_empty() {
        return match meant(key, known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("write {}", either(known)),
        };
    }
    // In these three places a key names its table, and cannot be moved below a heading.
    let is_dotted = table == "variant" || entry.node.origin >= Origin::Flag || is_heading(entry);
    let dotted: Vec<String> =
        homes.iter().filter(|home| !home.is_empty()).map(|home| format!("{home}.{key}")).collect();
    if is_dotted && !dotted.is_empty() {
        let dotted: Vec<&str> = dotted.iter().map(String::as_str).collect();
        return format!("write {}", either(&dotted));
    }
    let describe = |home: &String| match home.as_str() {
        "" => "at the top of the file, before any table".into(),
        home => format!("in [{home}]"),
    };
    let places: Vec<String> = homes.iter().map(describe).collect();
    format!("`{key}` belongs {}", places.join(" or "))
}

/// Whether it is written as `[key]` or `[[key]]`. The place of such a value is its heading.
fn is_heading(entry: &Entry) -> bool {
    let written = entry.node.place.text();
    written.starts_with('[') && written.contains(entry.place.text())
}

/// The tables to which a key that is written in `table` may belong. A variant is left out, since it repeats
/// the top level.
fn homes(table: &str, key: &str) -> Vec<String> {
    // In [target] a weapon's key would be accepted, and would silently mean something else.
    let is_the_weapons =
        table.starts_with("weapon") || (!table.starts_with("target") && matches!(key, "speed" | "gravity"));
    // These have common words for keys, such as `size` and `color`, which seldom stray from them or into them.
    let is_small = |name: &str| name.starts_with("note") || name.starts_with("figure.");
    let is_far = |home: &str| {
        if is_small(table) { !matches!(home, "" | "figure") } else { is_small(home) && table != "figure" }
    };
    // These repeat the keys of other tables, which are likelier to be meant from anywhere but their own parents.
    let is_echo = |home: &str| {
        let echoes = [
            "weapon.motion",
            "weapon.thrust",
            "weapon.facing",
            "solver.assume",
            "solver.log",
            "target.track",
        ];
        echoes.iter().any(|echo| home.starts_with(echo)) && home.rsplit_once('.').unzip().0 != Some(table)
    };
    // A motion is declared with the target's keys, and this is the one that it refuses.
    let is_refused = |home: &str| home == "weapon.motion" && key == "radius";
    let may_be_meant = |home: &str| {
        !(home.starts_with("variant")
            || is_far(home)
            || is_echo(home)
            || is_refused(home)
            || (is_the_weapons && home.starts_with("target")))
    };
    let tables = declared::tables().into_iter();
    tables.filter(|home| home.keys.contains(&key) && may_be_meant(&home.name)).map(|home| home.name).collect()
}

/// The one of the `known` keys that a word probably stands for.
fn meant(word: &str, known: &[&'static str]) -> Option<&'static str> {
    synonym(word).filter(|key| known.contains(key)).or_else(|| nearest(word, known))
}

/// The key that a word from another tool or textbook most likely stands for.
fn synonym(word: &str) -> Option<&'static str> {
    Some(match word {
        "pos" | "origin" | "location" | "x" | "y" | "z" => "position",
        "vel" | "v" | "vx" | "vy" | "vz" => "velocity",
        "acc" | "accel" => "acceleration",
        "g" => "gravity",
        "angle" | "elevation" => "pitch",
        "type" => "kind",
        "delay" | "lag" => "latency",
        "fps" | "hz" | "frequency" => "rate",
        "interval" => "every",
        "size" => "radius",
        "file" | "csv" | "path" => "track",
        "gun" | "shooter" | "projectile" | "turret" => "weapon",
        "enemy" => "target",
        "name" => "title",
        "image" | "src" => "picture",
        "colour" => "color",
        "font_size" => "text_size",
        "spin" | "magnus" | "backspin" => "lift",
        "barrel_length" | "muzzle" => "barrel",
        "min_pitch" | "max_pitch" => "pitch_range",
        "turn_speed" | "traverse" => "turn_rate",
        "top_speed" => "max_speed",
        "burn" | "burn_time" => "duration",
        "terrain" => "ground",
        _ => return None,
    })
}
