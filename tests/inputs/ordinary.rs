//! A scenario as an editor or a shell saved it gives the clean file's result.

use lobshot::Scenario;

use crate::{load_files, shots, utf16};

const CLEAN: &str = r#"title = "Plain"

[weapon]
speed = 600
gravity = 400

[target]
position = [450, 0]
velocity = [100, 100]

[predictor]
kind = "linear"

[fire]
count = 2
"#;

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let marked = format!("\u{feff}{CLEAN}");
    let windows = CLEAN.replace('\n', "\r\n");
    for (name, bytes) in [
        ("byte-order mark", marked.clone().into_bytes()),
        ("two marks", format!("\u{feff}{marked}").into_bytes()),
        ("CRLF", windows.clone().into_bytes()),
        ("CR", CLEAN.replace('\n', "\r").into_bytes()),
        ("CR CR LF", CLEAN.replace('\n', "\r\r\n").into_bytes()),
        ("end-of-file mark", format!("{windows}\u{1a}").into_bytes()),
        ("no last line end", CLEAN.trim_end().into()),
        ("PowerShell", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 without a mark", utf16(CLEAN, u16::to_le_bytes)),
    ] {
        assert_eq!(shots(load_files(&bytes, "unused", b"")), shots(Scenario::parse(CLEAN)), "{name}");
    }
    assert_eq!(shots(Scenario::parse(&marked)), shots(Scenario::parse(CLEAN)));
}

#[test]
fn spelling_does_not_matter() {
    for text in [
        CLEAN.to_uppercase(),
        CLEAN.replace("[weapon]", "[Weapon]").replace("\"linear\"", "' Linear '"),
        CLEAN.replace("600", "600.0").replace("400", "4e2").replace("= 2", "= 2.0"),
        CLEAN.replace("600", "\"600\"").replace("450", "'450'").replace("= 2", "= \"2\""),
        CLEAN.replace("600", "\"20*30\"").replace("400", "\"20^2\"").replace("450", "+4_50"),
        CLEAN.replace("[450, 0]", "[\n\t450, # x\n\t0,\n]"),
        "fire.count = 2\npredictor.kind = 'linear'\nweapon = { speed = 600, gravity = 400 }\n\
         target = { position = [450, 0], velocity = [100, 100] }"
            .into(),
    ] {
        assert_eq!(shots(Scenario::parse(&text)), shots(Scenario::parse(CLEAN)), "{text}");
    }
}

#[test]
fn names_and_paths_may_be_in_any_script() {
    for name in ["Überholmanöver", "перехват", "迎撃 🎯", "اعتراض", "अवरोधन"]
    {
        let text = format!(
            "title = '{name}'\nweapon = {{ flight_time = 1, gravity = 10 }}\ntarget.track = '{name}.csv'\n[[variant]]\nname = '{name}'"
        );
        for bytes in [text.clone().into_bytes(), utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)] {
            let results =
                load_files(&bytes, &format!("{name}.csv"), b"0,40,0\n2,60,10").unwrap().solve().unwrap();
            assert_eq!(results.shots[0].variant.as_deref(), Some(name));
            assert_eq!(results.shots[0].aim_point, [50.0, 5.0]);
        }
    }
}

#[test]
fn a_legacy_encoding_is_refused_at_its_first_odd_byte() {
    let message = load_files(b"# ok\ntitle = \"caf\xe9\"", "unused", b"").unwrap_err();
    assert!(message.contains("scenario.toml:2:13") && message.contains("UTF-8"), "{message}");
}
