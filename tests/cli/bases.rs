//! `extends`, through the commands.

use crate::sandbox::{LEVEL, Sandbox};

#[test]
fn a_file_is_laid_over_its_bases_in_order_and_drops_what_no_longer_applies() {
    let sandbox = Sandbox::new(&[
        (
            "lib/root.toml",
            "weapon = { pitch = 45, gravity = 1 }\ntarget.track = 'run.csv'\nfigure.camera.azimuth = 5",
        ),
        ("lib/run.csv", "0,125,0\n100,125,0\n"),
        ("lib/moon.toml", "extends = 'root.toml'\nweapon.gravity = 2\nfigure.hide = 'grid'"),
        ("lib/earth.toml", "extends = '../lib/root.toml'\nweapon.gravity = 10"),
        ("a.toml", "extends = ['lib/moon.toml', 'lib/earth.toml']\nweapon.speed = 50\nfigure.show = 'grid'"),
    ]);
    assert_eq!(sandbox.run("solve a.toml").ok().row(&["lob"])[2], "75.00°");
    // At a gravity of 2 the range is 1250 sin 2θ.
    assert_eq!(sandbox.run("solve a.toml --set extends=lib/moon.toml").ok().row(&["lob"])[2], "87.13°");
}

#[test]
fn a_mistake_points_into_the_file_that_has_it() {
    let sandbox = Sandbox::new(&[("a.toml", &format!("extends = 'lib/b.toml'\n{LEVEL}"))]);
    sandbox.run("render a.toml").ends(2, "cannot read lib/b.toml").ends(2, "a.toml:1:11");
    for (base, message, place) in [
        ("[figure]\nwdith = 3", "did you mean `width`", "lib/b.toml:2:1"),
        ("\n\n[figure", "error", "lib/b.toml:3:"),
        ("figure.pictures.shot = 'c.png'", "cannot read lib/c.png", "lib/b.toml:1:24"),
        (
            "extends = '../a.toml'",
            "a cycle: a.toml extends lib/b.toml extends lib/../a.toml",
            "lib/b.toml:1:11",
        ),
    ] {
        sandbox.write("lib/b.toml", base);
        sandbox.run("render a.toml").ends(2, message).ends(2, place);
    }
    sandbox.run("render .").ends(2, "a cycle");
}

#[test]
fn there_is_a_limit_on_bases() {
    let sandbox = Sandbox::new(&[("17.toml", LEVEL)]);
    for number in 0..17 {
        sandbox.write(&format!("{number}.toml"), &format!("extends = '{}.toml'", number + 1));
    }
    sandbox.run("solve 1.toml").ok();
    sandbox.run("solve 0.toml").ends(2, "over the limit of 16 files");
}

#[test]
fn a_folder_skips_what_is_only_a_base_and_check_follows_it() {
    let sandbox = Sandbox::new(&[
        ("in/house.toml", "figure.colors.lob = 'orchid'"),
        ("in/unused.toml", "figure.width = 500"),
        ("in/gun.toml", "extends = 'house.toml'\nweapon = { speed = 50, gravity = 10 }"),
        ("in/whole.toml", "extends = 'gun.toml'\ntarget.position = [125, 0]"),
        ("in/titled.toml", "extends = 'whole.toml'\ntitle = 'Titled'"),
    ]);
    sandbox.run("render in -o out").ends(0, "gun.toml: it is no whole scenario");
    let mut drawn = sandbox.files();
    drawn.retain(|name| name.starts_with("out/"));
    assert_eq!(drawn, ["out/titled.svg", "out/whole.svg"]);
    sandbox.run("score in").ok();
    sandbox.run("render in/gun.toml").ends(2, "no [target]");
    sandbox.run("render in/whole.toml -o in/house.toml --format svg").ends(2, "would replace the input");

    sandbox.run("render in -o out --check").ok();
    sandbox.write("in/house.toml", "figure.colors.lob = 'peru'");
    sandbox.run("render in -o out --check").ends(1, "titled.svg");
    sandbox.write("in/broken.toml", "weapon = { speed = 50, gravity = 10 }");
    sandbox.run("render in -o out").ends(2, "no [target]");
}

#[test]
fn a_base_that_has_a_figure_is_not_skipped_when_it_breaks() {
    let whole = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [125, 0]\n";
    let note = |field: &str| format!("[[note]]\nat = 'lob.apex'\ntext = '{{{field}}}'");
    let sandbox = Sandbox::new(&[
        ("in/main.toml", &format!("{whole}{}", note("hieght"))),
        ("in/child.toml", &format!("extends = 'main.toml'\n{}", note("time"))),
    ]);
    sandbox.run("render in").ends(0, "only a base for others (a note has no field `hieght`)");
    sandbox.write("in/main.toml", &format!("{whole}{}", note("height")));
    sandbox.run("render in").ok();
    sandbox.write("in/main.toml", &format!("{whole}{}", note("hieght")));
    sandbox.run("render in --check").ends(2, "did you mean `height`?");
    // This file is the child's figure, and says nothing of the base.
    sandbox.run("render in -o in/child.svg").ok();
}

#[test]
fn a_missing_key_is_not_pinned_on_a_base() {
    const ELSEWHERE: &str = "can go in the one that extends it";
    let sandbox = Sandbox::new(&[
        ("house.toml", "weapon.gravity = 10"),
        ("bare.toml", "extends = 'house.toml'\ntarget.position = [125, 0]"),
        ("own.toml", "extends = 'house.toml'\ntarget.position = [125, 0]\nweapon.gravity = 5"),
    ]);
    sandbox.run("solve bare.toml").ends(2, "house.toml:1").ends(2, ELSEWHERE);
    assert!(!sandbox.run("solve own.toml").ends(2, "own.toml:3").stderr.contains(ELSEWHERE));
}
