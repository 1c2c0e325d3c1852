//! `render`: where figures go, and what is refused.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::sandbox::{LEVEL, MOVING, Sandbox};

const TRACKED: &str = "weapon = { speed = 50, gravity = 10 }\ntarget.track = 'run.svg'\n";
const TRACK: &str = "t,x,y\n0,100,0\n20,120,0\n";

#[test]
fn a_figure_goes_beside_its_scenario_or_wherever_it_is_sent() {
    let sandbox = Sandbox::new(&[("in/a.v2.toml", MOVING)]);
    let expected = lobshot::Scenario::parse(MOVING).unwrap().figure().unwrap().svg();
    for (flags, file) in [
        ("", "in/a.v2.svg"),
        ("-o b.SVG", "b.SVG"),
        ("-o new/folder", "new/folder/a.v2.svg"),
        ("-o v1.0/", "v1.0/a.v2.svg"),
    ] {
        assert_eq!(sandbox.run(&format!("render in/a.v2.toml {flags}")).ends(0, "wrote").stdout, "");
        assert_eq!(sandbox.read(file), expected);
    }
    assert_eq!(sandbox.run("render in/a.v2.toml -o -").ok().stdout, expected);
    assert_eq!(sandbox.pipe("render -", MOVING).ok().stdout, expected);
    sandbox.pipe("render - -o piped.svg", MOVING).ok();
    assert_eq!(sandbox.read("piped.svg"), expected);
    assert_eq!(sandbox.files().len(), 6);
}

#[test]
fn a_folder_keeps_its_structure_and_failures_do_not_stop_the_rest() {
    let sandbox = Sandbox::new(&[
        ("in/a.toml", "[weapon"),
        ("in/b.toml", LEVEL),
        ("in/deep/er/c.TOML", MOVING),
        ("in/deep/z.toml", "weapon.sped = 1"),
        ("in/.git/hidden.toml", "not a scenario"),
        ("in/notes.md", "not a scenario"),
        ("out/a.svg", "the last good figure"),
    ]);
    let ran = sandbox.run("render in -o out").ends(2, "a.toml").ends(2, "z.toml");
    assert!(!ran.stderr.contains("hidden") && !ran.stderr.contains("notes"));
    assert_eq!(sandbox.files()[6..], ["out/a.svg", "out/b.svg", "out/deep/er/c.svg"]);
    assert_eq!(sandbox.read("out/a.svg"), "the last good figure");
    sandbox.run("render out").ends(2, "no scenarios");
}

#[test]
fn other_programs_files_in_a_folder_are_skipped_in_a_line_each() {
    let cargo = "[package]\nname = 'site'\n[target.'cfg(unix)'.dependencies]\nlibc = '0.2'";
    let sandbox = Sandbox::new(&[
        ("in/Cargo.toml", cargo),
        ("in/book.toml", "title = 'A site'\n[book]\nsrc = 'src'"),
        ("in/empty.toml", ""),
        ("in/shot.toml", LEVEL),
        ("other/Cargo.toml", cargo),
    ]);
    for command in ["render in -o out", "render in -o out --check", "score in"] {
        let stderr = sandbox.run(command).ok().stderr;
        let said: Vec<&str> = stderr.lines().filter(|line| !line.contains("shot.svg")).collect();
        assert!(said.len() == 3 && said.iter().all(|line| line.starts_with("skipped in")), "{stderr}");
    }
    sandbox.run("render other").ends(2, "no scenarios");
    sandbox.run("render in/book.toml").ends(2, "unknown table `book`");
    // Half a scenario is a mistake, in any letter case.
    for half in ["[Weapon]", "[target.orbit]\nradius = 1", "[[variant]]\nname = 'A'"] {
        sandbox.write("in/half.toml", half);
        sandbox.run("render in -o out").ends(2, "half.toml");
    }
}

#[test]
fn a_still_at_the_end_is_the_last_frame() {
    let figure = lobshot::Scenario::parse(MOVING).unwrap().figure().unwrap();
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    assert_eq!(sandbox.run("render a.toml -o - --at end").ok().stdout, figure.still_svg(figure.duration()));
    sandbox.run("render a.toml -o - --at 99").ends(2, "`--at end`");
    sandbox.run("render a.toml -o - --at start").ends(2, "or `end`");
}

#[test]
fn a_top_view_of_two_dimensions_warns_if_there_are_heights_to_lose() {
    let level = "weapon = { speed = 50, gravity = 0 }\ntarget.position = [125, 0]\n";
    let sandbox = Sandbox::new(&[]);
    for (text, views, warns) in [
        (format!("{level}target.velocity = [0, 9]"), "top", true),
        (format!("{level}target.velocity = [0, 9]"), "['top','side']", false),
        (format!("{level}target.velocity = [9, 0]"), "top", false),
        (LEVEL.into(), "top", true),
        (LEVEL.replace("0]", "0, 9]"), "top", false),
    ] {
        let stderr = sandbox.pipe(&format!("render - --set figure.view={views}"), &text).ok().stderr;
        assert_eq!(stderr.contains("y is height"), warns, "{text}");
    }
}

#[test]
fn an_unchanged_output_is_not_touched() {
    let sandbox = Sandbox::new(&[("a.toml", LEVEL)]);
    sandbox.run("render a.toml").ok();
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    fs::File::options().write(true).open(sandbox.path("a.svg")).unwrap().set_modified(long_ago).unwrap();
    let modified = || sandbox.path("a.svg").metadata().unwrap().modified().unwrap();
    sandbox.run("render a.toml").ends(0, "unchanged a.svg");
    assert_eq!(modified(), long_ago);
    sandbox.run("render a.toml --set weapon.speed=51").ends(0, "wrote a.svg");
    assert_ne!(modified(), long_ago);
}

#[test]
fn check_finds_stale_and_missing_figures_and_writes_nothing() {
    let sandbox = Sandbox::new(&[("in/a.toml", LEVEL), ("in/b.toml", MOVING)]);
    sandbox.run("render in -o out --check").ends(1, "missing");
    assert!(!sandbox.path("out").exists());
    sandbox.run("render in -o out").ok();
    assert_eq!(sandbox.run("render in -o out --check").ok().stderr, "");

    let tampered = sandbox.read("out/b.svg").replace("Moving", "Mowing");
    sandbox.write("out/b.svg", &tampered);
    let ran = sandbox.run("render in -o out --check").ends(1, "stale");
    assert!(ran.stderr.contains("b.svg") && !ran.stderr.contains("a.svg"));
    assert_eq!(sandbox.read("out/b.svg"), tampered);

    sandbox.write("in/a.toml", "[weapon");
    sandbox.run("render in -o out --check").ends(2, "stale");
}

#[test]
fn two_scenarios_cannot_write_one_file() {
    let sandbox = Sandbox::new(&[("x/a.toml", LEVEL), ("y/a.toml", MOVING), ("y/b.toml", MOVING)]);
    sandbox.run("render x y -o out").ends(2, "would both be written");
    assert_eq!(sandbox.files(), ["out/b.svg", "x/a.toml", "y/a.toml", "y/b.toml"]);
    sandbox.run("render y -o one.svg").ends(2, "name a folder");
    sandbox.run("render y -o -").ends(2, "name a folder");
}

#[test]
fn one_scenario_named_twice_is_drawn_once() {
    let sandbox = Sandbox::new(&[("in/a.toml", LEVEL)]);
    assert_eq!(sandbox.run("render in in/a.toml ./in/a.toml").ok().stderr.lines().count(), 1);
}

#[test]
fn an_output_cannot_replace_a_scenario_or_a_track() {
    let sandbox = Sandbox::new(&[("a.toml", TRACKED), ("run.svg", TRACK), ("run.toml", LEVEL)]);
    for arguments in [
        "a.toml -o a.toml --format svg",
        "a.toml -o run.svg",
        "a.toml -o absent/../run.svg",
        "a.toml run.toml",
    ] {
        sandbox.run(&format!("render {arguments}")).ends(2, "would replace the input");
    }
    assert_eq!([sandbox.read("a.toml"), sandbox.read("run.svg")], [TRACKED, TRACK]);
}

#[cfg(unix)]
#[test]
fn nor_can_it_through_a_link_or_replace_a_script() {
    use std::os::unix::fs::symlink;
    let scripted = format!("{LEVEL}[predictor]\nkind = 'command'\ncommand = ['sh', 'mine.sh']");
    let sandbox =
        Sandbox::new(&[("a.toml", LEVEL), ("b.toml", MOVING), ("c.toml", &scripted), ("mine.sh", "exit")]);
    symlink("a.toml", sandbox.path("soft.svg")).unwrap();
    symlink(".", sandbox.path("here")).unwrap();
    fs::hard_link(sandbox.path("a.toml"), sandbox.path("hard.svg")).unwrap();
    for arguments in [
        "a.toml -o soft.svg",
        "a.toml -o hard.svg",
        "a.toml -o here/a.toml",
        "c.toml --allow-exec -o mine.sh",
    ] {
        sandbox.run(&format!("render {arguments} --format svg")).ends(2, "would replace the input");
    }
    assert_eq!([sandbox.read("a.toml"), sandbox.read("mine.sh")], [LEVEL, "exit"]);

    symlink("a.svg", sandbox.path("b.svg")).unwrap();
    sandbox.run("render a.toml b.toml").ends(2, "would both be written");
}

#[cfg(unix)]
#[test]
fn outputs_have_ordinary_permissions_and_keep_those_and_the_links_that_they_had() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new(&[("a.toml", LEVEL), ("private.svg", "")]);
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    sandbox.run("render a.toml").ok();
    assert_eq!(mode("a.svg"), mode("a.toml"));

    fs::set_permissions(sandbox.path("private.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("private.svg", sandbox.path("link.svg")).unwrap();
    sandbox.run("render a.toml -o link.svg").ok();
    assert!(sandbox.path("link.svg").is_symlink());
    assert_eq!(mode("private.svg"), 0o640);
    assert_eq!(sandbox.read("private.svg"), sandbox.read("a.svg"));
}

#[test]
fn a_still_has_no_animation_and_a_theme_overrides_the_files() {
    let sandbox = Sandbox::new(&[("a.toml", &format!("{MOVING}figure.theme = 'light'"))]);
    let svg = |flags: &str| sandbox.run(&format!("render a.toml -o - {flags}")).ok().stdout;
    assert!(svg("").contains("<animate") && !svg("--at 0.5").contains("<animate"));
    assert_ne!(svg("--at 0.5"), svg("--at 0.6"));
    assert_eq!(svg("--theme Dark"), svg("--set figure.theme=dark"));
    assert_ne!(svg("--theme dark"), svg(""));
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    for (arguments, words) in [
        ("a.toml --scale 2", "--scale has no effect on SVG"),
        ("a.toml -o a.html --scale 2", "--scale has no effect on HTML"),
        ("a.toml -o a.png --fps 10", "--fps has no effect on PNG"),
        ("a.toml -o a.gif --at 1", "--at has no effect on GIF"),
        ("a.toml --at 100", "after the end"),
        ("a.toml --at -1", "from the start"),
        ("a.toml -o a.png --scale 0", "above 0"),
        ("a.toml -o a.gif --fps inf", "from 1 to 240"),
        ("a.toml -o a.svg --format png", "does not suit"),
        ("a.toml -o a.jpg", "no .jpg files"),
        ("a.toml -o - --check", "needs a file"),
        ("- -o folder", "no name"),
        ("- a.toml", "stdin"),
    ] {
        sandbox.run(&format!("render {arguments}")).ends(2, words);
    }
    assert_eq!(sandbox.files(), ["a.toml"]);
}

#[cfg(not(feature = "raster"))]
#[test]
fn without_rasters_the_feature_is_named() {
    Sandbox::new(&[("a.toml", MOVING)]).run("render a.toml -o a.png").ends(2, "`raster` feature");
}

#[test]
fn a_check_warns_of_a_figure_whose_scenario_is_gone() {
    let logo = "<svg role=\"img\" xmlns=\"http://www.w3.org/2000/svg\">\n<title>Logo</title>\n</svg>";
    for (flags, folder) in [("-o out", "out"), ("", "in")] {
        let sandbox = Sandbox::new(&[("in/a.toml", LEVEL), ("in/deep/b.toml", MOVING)]);
        sandbox.write(&format!("{folder}/logo.svg"), logo);
        sandbox.run(&format!("render in {flags}")).ok();
        let check = |input: &str| sandbox.run(&format!("render {input} {flags} --check")).ok().stderr;
        assert_eq!(check("in"), "");
        fs::remove_file(sandbox.path("in/deep/b.toml")).unwrap();
        let said = check("in");
        assert!(said.lines().count() == 1 && said.contains("b.svg: none of these scenarios draws"), "{said}");
        // One scenario says nothing of what else belongs in the folder.
        assert_eq!(check("in/a.toml"), "");
    }
}

#[test]
fn a_figure_that_is_named_after_a_scenario_is_no_orphan() {
    let sandbox = Sandbox::new(&[("in/a.toml", LEVEL)]);
    for output in ["in/a.svg", "in/dark/a.svg", "in/a-light.svg", "in/a-dark.svg", "in/b-dark.svg"] {
        sandbox.run(&format!("render in/a.toml -o {output}")).ok();
    }
    let said = sandbox.run("render in --check").ok().stderr;
    assert!(said.lines().count() == 1 && said.contains("b-dark.svg: none of these"), "{said}");
}

#[test]
fn several_outputs_are_each_what_one_alone_would_be() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING), ("bad.toml", "[weapon")]);
    let ran =
        sandbox.run("render a.toml -o a.svg -o a.png -o a.html -o ./a.svg --scale 0.5 --theme dark").ok();
    assert_eq!(ran.stderr.matches("wrote").count(), 3);
    for flags in ["-o a.svg", "-o a.png --scale 0.5", "-o a.html"] {
        sandbox.run(&format!("render a.toml {flags} --theme dark --check")).ok();
    }
    sandbox.run("render a.toml -o a.svg -o a.png --fps 10").ends(2, "--fps has no effect on SVG or PNG");
    sandbox.run("render a.toml -o b.svg -o b.txt").ends(2, "no .txt files");
    assert!(!sandbox.path("b.svg").exists());
    let once = sandbox.run("render bad.toml").ends(2, "bad.toml").stderr;
    assert_eq!(sandbox.run("render bad.toml -o b.svg -o b.png").ends(2, "").stderr, once);
}

#[test]
fn only_what_may_be_shown_small_is_warned_about_a_phone() {
    let text = "a rather long note that says a good deal about the top of the lob and more besides that";
    let notes: String =
        (0..6).map(|index| format!("[[note]]\nat = 'lob.apex'\ntext = '{index} {text}'\n")).collect();
    for (more, lacking) in [("figure.height = 120", "the labels"), (&notes, "room for it")] {
        let sandbox = Sandbox::new(&[("a.toml", &format!("{MOVING}{more}"))]);
        let of_phones = |flags: &str| -> Vec<String> {
            let stderr = sandbox.run(&format!("render a.toml {flags}")).ok().stderr;
            stderr.lines().filter(|line| line.contains("phone")).map(String::from).collect()
        };
        let expected = of_phones("-o a.svg");
        assert!(expected.iter().any(|line| line.contains(lacking)), "{expected:?}");
        assert!(of_phones("-o a.png").is_empty());
        assert_eq!(of_phones("-o a.svg -o a.png --scale 0.45"), expected);
        assert_eq!(of_phones("-o a.png --scale 0.45"), expected);
    }
}
