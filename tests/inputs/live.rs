//! `[[control]]` and `figure.drag`.

use lobshot::{Loader, Scenario};

use crate::{completed, gallery, refusal, shots, snapshot};

const SPEED: &str = "control = { key = 'weapon.speed', from = 500, to = 700 }";

#[test]
fn mistakes_point_at_their_place() {
    let many = format!("control = [{}]", "{ key = 'seed', from = 0, to = 1 }, ".repeat(13));
    let cases = [
        "[[control]]\nkey = 'weapon.sped'\nfrom = 500\nto = 700",
        "[[control]]\nkey = 'weapon.speed'\nfrom = 0\nto = 700",
        "[[control]]\nkey = 'weapon.speed'\nfrom = 700\nto = 500",
        "[[control]]\nkey = 'weapon.speed'\nform = 500",
        "[[control]]\nkey = 'weapon.speed'\nfrom = 500\nto = 700\nstep = 300",
        "[[control]]\nkey = 'fire.count'\nfrom = 1\nto = 9\nstep = 0.5",
        "[[control]]\nkey = 'weapon.pitch'\nfrom = 10\nto = 80",
        "[[control]]\nkey = 'solver.step'\nfrom = 0.1\nto = 1",
        "[[control]]\nkey = 'target.position.z'\nfrom = 0\nto = 1",
        "[[control]]\nkey = 'figure.width'\nfrom = 300\nto = 900",
        "[[control]]\nkey = 'params.v'\nfrom = 1\nto = 2",
        "control = [{ key = 'seed', from = 0, to = 9 }, { key = 'Seed', from = 0, to = 5 }]",
        &format!("{SPEED}\nsweep = {{ key = 'weapon.speed', values = [550, 650] }}"),
        &format!("{SPEED}\nvariant = [{{ name = 'A', weapon.speed = 550 }}]"),
        &many,
        "figure.drag = ['targets']",
        "figure.drag = ['waypoints', 'obstacles']",
        "figure.drag = ['target', 'velocity']\ntarget.formula = ['450 + t', 0]",
        "figure = { drag = 'target', view = 'timeline' }",
    ];
    snapshot("live", &gallery(&cases, refusal));
}

#[test]
fn neither_changes_a_shot_and_flags_may_take_their_place() {
    let plain = completed("");
    let live = completed(&format!("{SPEED}\nfigure.drag = ['target', 'velocity']"));
    assert_eq!(shots(Scenario::parse(&live)), shots(Scenario::parse(&plain)));
    for loader in [
        Loader::new().sweep("weapon.speed=550,650"),
        Loader::new().set("weapon.pitch=45"),
        Loader::new().set("target.formula=['450 + t', 0]"),
    ] {
        assert_eq!(shots(loader.parse(&live)), shots(loader.parse(&plain)));
    }
}

#[test]
fn sliders_in_a_large_file_have_a_limit() {
    let route = format!("target = {{ speed = 1, waypoints = [{}] }}", "[450, 0], [460, 0], ".repeat(5000));
    let variants: String = (0..50).map(|index| format!("{{ name = 'v{index}' }}, ")).collect();
    let controls =
        "control = [{ key = 'seed', from = 0, to = 9 }, { key = 'weapon.speed', from = 500, to = 700 }]";
    assert!(refusal(&format!("{route}\nvariant = [{variants}]\n{controls}")).contains("limit of 5,000,000"));
}
