//! Callouts, dimensions and captions, against the closed form of a shot on the level.

use glam::DVec2;
use lobshot::Figure;
use roxmltree::Document;

use crate::{drawn, layout, marker, number, places, poster, says, warns};

/// The range is 250 sin 2θ, so the shots leave at 15° and 75°. They fly for 10 sin θ = 2.588 s and 9.659 s, and peak
/// at 125 sin²θ = 8.373 and 116.6.
const LEVEL: &str = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [125, 0]\nparams.v = 2.5\n";

/// With no gravity the shot meets the target at (40, 30) after 1 s.
const CROSSING: &str =
    "weapon = { speed = 50, gravity = 0 }\ntarget = { position = [40, 0], velocity = [0, 30] }\n";

fn noted(scenario: &str, notes: &str) -> Figure {
    drawn(&format!("note = [{notes}]\n{scenario}"), &[]).unwrap()
}

/// What the wide lettering shows after some seconds, with its lines joined.
fn seen(figure: &Figure, seconds: f64) -> String {
    layout::seen_words(&figure.still_svg(seconds)).join(" ")
}

pub fn description(figure: &Figure) -> String {
    let svg = figure.svg();
    Document::parse(&svg)
        .unwrap()
        .descendants()
        .find(|node| node.has_tag_name("desc"))
        .unwrap()
        .text()
        .unwrap()
        .into()
}

#[test]
fn every_field_has_the_value_of_the_closed_form() {
    for (scenario, note, expected) in [
        (
            LEVEL,
            "at = 'lob.apex', text = '{x} {y} {height:.2} {time} {speed} {pitch}'",
            "62.5 117 116.63 4.83 12.9 0",
        ),
        (LEVEL, "at = 'optimal.end', text = '{y} {pitch:.0} {length} {time:.3f}'", "0 −15 125 2.588"),
        (LEVEL, "at = 'weapon.start', text = '{pitch} {speed} {{{v}}}'", "15.0 0 {2.5}"),
        (LEVEL, "at = [30, 40], text = '{length} {z}'", "50.0 0"),
        (LEVEL, "between = ['optimal.apex', 'lob.apex'], text = '{height} {time} {x}'", "108 3.54 0"),
        (LEVEL, "from = 'shot.apex', text = 'at {time}: {height}'", "at 1.29: 8.37"),
        (
            CROSSING,
            "between = ['target.start', 'optimal.aim'], text = 'lead {length} {pitch}'",
            "lead 30.0 90.0",
        ),
        (&format!("{CROSSING}predictor.kind = 'hold'"), "at = 'shot', text = '{miss} {yaw}'", "20.6 0"),
        (
            &format!("{CROSSING}solver.max_time = 0.5"),
            "at = 'target.end', text = 'so far {speed}'",
            "so far 30.0",
        ),
        (CROSSING, "at = 'target.apex', text = 'top {y} {speed}'", "top 30.0 30.0"),
    ] {
        let figure = noted(scenario, &format!("{{ {note} }}"));
        assert!(
            seen(&figure, figure.duration()).contains(expected),
            "{note}: {}",
            seen(&figure, figure.duration())
        );
        assert!(description(&figure).ends_with(&format!("{expected}.")), "{}", description(&figure));
        assert!(layout::seen_words(&layout::narrow(&poster(&figure))).join(" ").contains(expected), "{note}");
    }
}

#[test]
fn a_height_is_above_the_ground_whichever_way_is_up() {
    let note = "{ at = 'optimal.apex', text = 'up {height} at {y}' }";
    for (world, expected) in
        [("ground = -10", "up 18.4 at 8.37"), ("up = '-y', ground = 10", "up 18.4 at −8.37")]
    {
        assert!(says(&poster(&noted(&format!("{LEVEL}world = {{ {world} }}"), note)), expected), "{world}");
    }
}

#[test]
fn a_callouts_dot_is_on_its_place() {
    let figure = noted(LEVEL, "{ at = 'lob.apex', text = 'top', color = '#123456' }");
    let dots = places(&poster(&figure), |node| {
        node.has_tag_name("circle") && node.attribute("fill") == Some("#123456")
    });
    let lob = marker(&figure.still_svg(5.0 * 75_f64.to_radians().sin()), "lob");
    assert!(matches!(dots[..], [dot] if dot.distance(lob) < 0.15), "{dots:?} {lob}");
}

#[test]
fn a_note_follows_what_moves_and_so_do_its_numbers() {
    let figure = noted(
        CROSSING,
        "{ at = 'target', text = 'y = {y:.0}' }, { between = ['optimal', 'target'], text = 'gap {length:.0}' }",
    );
    for (t, texts) in [(0.0, ["y = 0", "gap 40"]), (0.5, ["y = 15", "gap 20"]), (1.0, ["y = 30", "gap 0"])] {
        assert!(texts.iter().all(|text| seen(&figure, t).contains(text)), "{t}: {}", seen(&figure, t));
        let still = figure.still_svg(t);
        let document = Document::parse(&still).unwrap();
        let mut starts = document.descendants().filter(|node| node.has_tag_name("line"));
        let target = marker(&still, "target");
        assert!(
            starts.any(|line| DVec2::new(number(line, "x1"), number(line, "y1")).distance(target) < 0.15),
            "{t}"
        );
    }
}

#[test]
fn captions_change_at_their_events_and_share_a_line() {
    let notes = "{ text = 'Before', until = 'optimal.end' }, { text = 'Between', from = 'optimal.end', until = 5 }, { text = 'After', from = 5 }";
    let figure = noted(LEVEL, notes);
    for (t, expected) in
        [(0.0, "Before"), (2.58, "Before"), (2.60, "Between"), (4.99, "Between"), (5.01, "After")]
    {
        let shown: Vec<&str> = ["Before", "Between", "After"]
            .into_iter()
            .filter(|word| seen(&figure, t).contains(word))
            .collect();
        assert_eq!(shown, [expected], "at {t} s");
    }
    assert_eq!(crate::page_size(&figure.svg()), crate::page_size(&noted(LEVEL, "{ text = 'One' }").svg()));
}

#[test]
fn each_run_has_its_own_numbers_and_a_dimension_can_join_two() {
    // At 45° the range is v²/g, and the apex a quarter of that.
    let runs = "weapon.gravity = 10\nsolver = { method = 'given', pitch = 45 }\n\
                variant = [{ name = 'a/1', weapon.speed = 20 }, { name = 'B', weapon.speed = 30 }]\n";
    let notes = "{ at = 'given.apex', text = 'top {height}' }, { between = ['a/1/given.end', 'b/given.end'], text = 'gain {length}' }, \
                 { from = 'given.end', text = 'lands at {x}' }";
    for layout in ["overlay", "panels"] {
        let figure = noted(&format!("{runs}figure.layout = '{layout}'"), notes);
        let seen = seen(&figure, figure.duration());
        for text in ["top 10.0", "top 22.5", "gain 50.0", "lands at 40.0", "lands at 90.0"] {
            assert_eq!(seen.matches(text).count(), 1, "{text} in {layout}: {seen}");
        }
        assert_eq!(seen.contains("B: lands at 90.0"), layout == "overlay");
        assert!(description(&figure).contains("a/1: top 10.0. B: top 22.5."));
    }
}

#[test]
fn in_an_animated_sweep_a_note_is_true_of_the_value_that_is_shown() {
    let swept = "weapon = { speed = 'v', gravity = 10 }\nsolver = { method = 'given', pitch = 45 }\nparams.v = 20\n\
                 sweep = { key = 'params.v', from = 20, to = 30 }";
    let figure = noted(
        swept,
        "{ at = 'given.apex', text = '<{v:.3}|{height:.3}>' }, { from = 'given.end', text = '({v:.1}|{x:.0})' }",
    );
    let mut speeds = Vec::new();
    for step in 0..20 {
        let seen = seen(&figure, figure.duration() * f64::from(step) / 20.0);
        let (speed, height) =
            seen.split_once('<').unwrap().1.split_once('>').unwrap().0.split_once('|').unwrap();
        let [speed, height] = [speed, height].map(|number| number.parse::<f64>().unwrap());
        assert!((height - speed * speed / 40.0).abs() < 0.02, "{speed} {height}");
        let caption = format!("({speed:.1}|{:.0})", speed * speed / 10.0);
        assert!(seen.contains(&format!("v {speed:.1}")) && seen.contains(&caption), "{seen}");
        speeds.push(speed);
    }
    assert!(speeds.iter().any(|&speed| speed < 21.0) && speeds.iter().any(|&speed| speed > 29.0));
}

#[test]
fn a_note_on_what_is_not_there_is_left_out_with_a_warning() {
    for (scenario, note, because) in [
        (CROSSING, "at = 'lob.apex'", "no \"lob\" shot is fired"),
        (CROSSING, "from = 'lob.end'", "no \"lob\" shot is fired"),
        (&format!("{CROSSING}solver.max_time = 0.5"), "at = 'target.aim'", "there is no shot"),
        (CROSSING, "from = 60", "the figure is over before it comes"),
        (LEVEL, "from = 'lob.end', until = 'optimal.end'", "it would go before it comes"),
        (&format!("{LEVEL}figure.x_range = [0, 20]"), "at = 'target'", "it is outside the figure's range"),
    ] {
        let figure = noted(scenario, &format!("{{ {note}, text = 'Gone' }}"));
        assert!(
            warns(&figure, &format!("the note \"Gone\" is left out: {because}")),
            "{note}: {:?}",
            figure.warnings()
        );
        assert!(!says(&figure.svg(), "Gone"));
    }
}

#[test]
fn with_no_shot_the_target_still_has_its_apex_and_the_weapon_has_no_aim() {
    // It outruns the shot. Thrown up at 10 under a gravity of 10, it rises by 5.
    let far = "weapon = { speed = 20, gravity = 10 }\ntarget = { position = [90, 0], velocity = [30, 10], gravity = 10 }";
    let figure =
        noted(far, "{ at = 'target.apex', text = 'top {y}' }, { at = 'weapon', text = 'aim {pitch}' }");
    assert!(
        says(&figure.svg(), "top 5.00") && warns(&figure, "\"aim {pitch}\" is left out: there is no shot")
    );
}

#[test]
fn a_dimension_runs_along_the_one_axis_that_its_text_measures() {
    let arrow = |text: &str| {
        let still = poster(&noted(
            LEVEL,
            &format!("{{ between = ['target', 'lob.apex'], text = '{text}', color = '#123456' }}"),
        ));
        let document = Document::parse(&still).unwrap();
        let mut paths = document.descendants().filter(|node| node.attribute("stroke") == Some("#123456"));
        paths.find_map(|node| node.attribute("d")?.chars().skip(1).find(char::is_ascii_alphabetic)).unwrap()
    };
    assert_eq!(["{height}", "{x}", "{length}", "{x} {y}"].map(arrow), ['V', 'H', 'L', 'L']);
}

#[test]
fn a_note_stays_text() {
    let figure = noted(LEVEL, "{ at = 'target', text = \"<b>&\\u0007</text>\" }, { text = '</svg>' }");
    assert!(says(&figure.svg(), "<b>&</text>") && says(&figure.svg(), "</svg>"));
}

#[test]
fn a_note_on_an_obstacle_is_on_the_middle_of_its_top() {
    let walls = "obstacle = [{ min = [20, -3], max = [22, 1] }, { min = [60, -4], max = [64, 6] }]";
    let notes = "{ at = 'obstacle', text = 'one {x} {y}' }, { at = 'Obstacle.2', text = 'two {x} {y}' }, \
                 { between = ['obstacle.1', 'obstacle.2'], text = 'apart {x}' }";
    for (up, expected) in
        [("y", ["one 21.0 1.00", "two 62.0 6.00"]), ("-y", ["one 21.0 −3.00", "two 62.0 −4.00"])]
    {
        let seen = seen(&noted(&format!("{LEVEL}world = {{ up = '{up}', {walls} }}"), notes), 0.0);
        assert!(expected.iter().all(|text| seen.contains(text)) && seen.contains("apart 41.0"), "{seen}");
    }
}

#[test]
fn an_obstacle_is_as_high_as_it_stands_above_its_own_ground() {
    let scene = "weapon = { position = [0, 26], speed = 36, gravity = 10 }\ntarget.position = [125, 2]
        world = { ground = [[8, 25], [14, 1]], obstacle = [{ min = [48, 0], max = [56, 19] }] }";
    let seen = seen(&noted(scene, "{ at = 'obstacle', text = 'rock {height}' }"), 0.0);
    assert!(seen.contains("rock 18.0"), "{seen}");
}

#[test]
fn a_note_on_an_obstacle_follows_a_sweep_and_keeps_to_the_variants_that_have_it() {
    let wall = "world.obstacle = [{ min = [60, 0], max = [64, 2] }]";
    let sweep = "sweep = { key = 'world.obstacle.1.max.y', from = 2, to = 6 }";
    let figure = noted(&format!("{LEVEL}{wall}\n{sweep}"), "{ at = 'obstacle', text = '<{height:.2}>' }");
    for share in [0.1, 0.3, 0.6] {
        let seen = seen(&figure, share * figure.duration());
        let height = seen.split(['<', '>']).nth(1).unwrap();
        assert!(seen.contains(&format!("max y {height}")), "{seen}");
    }

    let variants = format!("{LEVEL}variant = [{{ name = 'open' }}, {{ name = 'walled', {wall} }}]");
    let both = noted(&variants, "{ at = 'obstacle', text = 'Wall' }");
    assert!(says(&both.svg(), "Wall") && warns(&both, "there is no obstacle 1"));
    let one = noted(&variants, "{ at = 'walled/obstacle', text = 'Wall' }");
    assert!(says(&one.svg(), "Wall") && !warns(&one, "obstacle"));
}

#[test]
fn callouts_on_one_place_keep_off_a_wall_and_off_each_others_leaders() {
    let castle = "world = { ground = 0, obstacle = [{ min = [60, 0], max = [64, 18] }] }
        weapon = { position = [0, 2], gravity = 9.81 }
        target = { position = [85, 1], velocity = [-1, 0] }
        figure = { layout = 'overlay', pictures.target = 'runner' }";
    for speeds in ["30, 34, 38", "30, 32, 35, 38"] {
        let text = format!("{castle}\nsweep = {{ key = 'weapon.speed', values = [{speeds}] }}");
        let still = poster(&noted(&text, "{ at = 'lob.end', text = 'lands after {time} s' }"));
        let document = Document::parse(&still).unwrap();
        let is_wide = |node: &roxmltree::Node| !node.ancestors().any(|node| node.has_attribute("display"));
        let shapes = |name: &'static str| {
            document.descendants().filter(is_wide).filter(move |node| node.has_tag_name(name))
        };
        let point = |node, x, y| DVec2::new(number(node, x), number(node, y));
        let wall = shapes("rect").find(|node| node.attribute("opacity") == Some(".75")).unwrap();
        let mut taken = Vec::new();
        assert!(shapes("line").count() >= speeds.split(',').count());
        for share in (0..=100).map(|step| f64::from(step) / 100.0) {
            taken.push(point(wall, "x", "y") + point(wall, "width", "height") * DVec2::new(0.5, share));
            let ends =
                shapes("line").map(|line| point(line, "x1", "y1").lerp(point(line, "x2", "y2"), share));
            taken.extend(ends);
        }
        let mut covering = layout::words_over(&still, &taken);
        covering.retain(|words| words.contains("lands") || words.contains("after"));
        assert!(covering.is_empty(), "{speeds}: {covering:?}");
    }
}

#[test]
fn a_cramped_note_keeps_each_number_with_its_unit() {
    let scene =
        "weapon = { gravity = 9.81, position = [0, 2] }\ntarget = { position = [140, 0], velocity = [-5, 0] }
        world = { ground = 0, obstacle = [{ min = [40, 0], max = [44, 14] }] }
        sweep = { key = 'weapon.speed', from = 32, to = 48 }\nfigure.plot = 'flight_time'
        figure.pictures = { weapon = 'cannon', shot = 'ball', target = { picture = 'ship', size = 16 } }
        figure.prop = [{ picture = 'tree', at = [-12, 0], size = 12 }]";
    let notes = "{ at = 'lob.apex', text = 'climbs to {height} m after {time} s' },
        { between = ['target.start', 'lob.end'], text = 'ship sails {length:.0} m' },
        { at = 'obstacle', text = 'wall, {height} m' }";
    let lines = layout::seen_words(&layout::narrow(&poster(&noted(scene, notes))));
    assert!(lines.iter().any(|line| line.ends_with("14.0 m")), "{lines:?}");
}
