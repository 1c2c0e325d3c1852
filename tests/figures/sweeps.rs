//! Animated sweeps and the sweep view, against closed forms.

use std::collections::HashSet;

use lobshot::{Figure, Scenario};

use crate::{drawn, layout, moving, poster, says, texts, warns};

const MERGING: &str = include_str!("../../scenarios/merging.toml");

fn shipped(name: &str) -> Figure {
    Scenario::load(format!("scenarios/{name}.toml")).unwrap().figure().unwrap()
}

/// The number in the first text that starts with these words.
fn number_after(texts: &[String], words: &str) -> Option<f64> {
    let rest = texts.iter().find_map(|text| text.strip_prefix(words))?;
    rest.trim().split([' ', '°']).next()?.parse().ok()
}

#[test]
fn the_arcs_merge_at_the_least_speed_and_the_file_is_small() {
    let figure = shipped("merging");
    let least = (9.81 * (8.0 + 50_f64.hypot(8.0))).sqrt();
    assert!(says(&poster(&figure), &format!("merge at {least:.1} m/s")));
    assert!(figure.svg().len() < 40_000, "{} bytes", figure.svg().len());
    let alone = poster(&drawn(MERGING, &["figure.view=side", "sweep.from=24.1", "sweep.to=23.9"]).unwrap());
    assert!(says(&alone, &format!("No shot with speed below {least:.3} m/s")), "{:?}", texts(&alone));
}

#[test]
fn at_every_moment_the_angles_are_those_of_a_speed_that_rounds_to_the_one_shown() {
    let figure = shipped("merging");
    let lob = |speed: f64| {
        let root = (speed.powi(4) - 9.81 * (9.81 * 2500.0 + 16.0 * speed * speed)).max(0.0).sqrt();
        (speed * speed + root).atan2(9.81 * 50.0).to_degrees()
    };
    let mut speeds = Vec::new();
    for step in 0..=150 {
        let texts = layout::seen_words(&figure.still_svg(figure.duration() * f64::from(step) / 150.0));
        let speed = number_after(&texts, "speed").unwrap();
        match texts.iter().position(|text| text == "Lob") {
            Some(name) => {
                let pitch = number_after(&texts[name + 1..], "").unwrap();
                assert!(
                    speed >= 24.0 && (lob(speed - 0.05) - 0.05..lob(speed + 0.05) + 0.05).contains(&pitch),
                    "{texts:?}"
                );
            }
            None => {
                assert!(speed <= 24.0 && texts.iter().any(|text| text.starts_with("No shot")), "{texts:?}")
            }
        }
        speeds.push(speed);
    }
    assert!(speeds.contains(&28.0) && speeds.contains(&22.0) && speeds[0] == speeds[150]);
}

#[test]
fn a_peak_between_two_frames_that_are_alike_is_followed() {
    // The first frames are 0.2 apart, so two of them lie evenly about each trough.
    let text = "params.v = 0\nweapon = { speed = 30, gravity = 10 }\nsolver.shots = 'optimal'
        target.position = [50, '10 + 8*cos(2*pi*v)']\nsweep = { key = 'params.v', from = 0, to = 12.8 }
        figure.view = 'side'";
    let figure = drawn(text, &[]).unwrap();
    let root = (30_f64.powi(4) - 10.0 * (10.0 * 2500.0 + 2.0 * 2.0 * 900.0)).sqrt();
    let least = (900.0 - root).atan2(10.0 * 50.0).to_degrees();
    // The value runs from 12.8 at 3.2 s to 0 at 7.2 s, and the target is lowest at each half.
    for trough in (0..13).map(|turn| f64::from(turn) + 0.5) {
        let texts = layout::seen_words(&figure.still_svg(7.2 - 4.0 * trough / 12.8));
        let name = texts.iter().position(|text| text == "Optimal").unwrap();
        let pitch = number_after(&texts[name + 1..], "").unwrap();
        assert!((pitch - least).abs() < 0.15, "{pitch} is not {least} at {trough}");
    }
}

#[test]
fn the_best_angle_from_a_cliff_is_found_between_the_points() {
    let angle = (20.0 / (400.0 + 2.0 * 9.81 * 30.0_f64).sqrt()).atan().to_degrees();
    let range = 20.0 / 9.81 * (400.0 + 2.0 * 9.81 * 30.0_f64).sqrt();
    let svg = poster(&shipped("cliff"));
    for words in [format!("farthest at {angle:.1}°"), format!("pitch {angle:.1}°"), format!("{range:.1} m")]
    {
        assert!(says(&svg, &words), "{words}: {:?}", texts(&svg));
    }
}

#[test]
fn with_no_chart_the_legend_tells_the_best_and_the_loop_opens_on_its_exact_numbers() {
    let text = "weapon = { speed = 60, gravity = 9.81 }\nsolver.method = 'given'
        sweep = { key = 'solver.pitch', from = 1, to = 80 }";
    let figure = drawn(text, &[]).unwrap();
    let range = format!("{:.0} u", 3600.0 / 9.81);
    assert!(says(&poster(&figure), &format!("Farthest at 45.0°: {range}")));
    // A counter's first text is the one that a viewer shows at time 0.
    let svg = figure.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let counters = document.descendants().filter(|node| node.has_tag_name("use"));
    let first_text = |counter: roxmltree::Node<'_, '_>| {
        let id = counter.first_element_child()?.attribute("values")?.split(';').next()?.strip_prefix('#')?;
        Some(document.descendants().find(|node| node.attribute("id") == Some(id))?.text()?.to_owned())
    };
    let opening: Vec<String> = counters.filter_map(first_text).collect();
    assert!(opening.contains(&range) && opening.contains(&"pitch 45.0°".into()), "{opening:?}");
}

#[test]
fn a_plot_is_dropped_with_the_sweep_that_a_flag_removes() {
    let figure = drawn(MERGING, &["sweep=[]", "weapon.speed=26"]).unwrap();
    assert!(says(&poster(&figure), "Lob 64.1°"));
}

#[test]
fn a_walker_leaves_the_range_when_the_least_speed_says() {
    // Seen from the walker, the shot leaves at (u, w) with (u + 2)² + w² = 25², and comes down 2uw/g away.
    let away = |angle: f64| 2.0 * (25.0 * angle.cos() - 2.0) * 25.0 * angle.sin() / 9.81;
    let farthest = (0..15_000).map(|step| away(f64::from(step) * 1e-4)).fold(0.0, f64::max);
    assert!(says(
        &poster(&shipped("walking-away")),
        &format!("launch time above {:.1} s", (farthest - 25.0) / 2.0)
    ));
}

#[test]
fn a_stretch_with_shots_that_even_steps_would_pass_over_is_found() {
    let text = "weapon = { speed = 30, gravity = 10 }\ntarget.position = [0, 0]\nsolver.shots = 'optimal'
        sweep = { key = 'target.position.x', from = -9000, to = 11000, steps = 400 }";
    let svg = drawn(text, &[]).unwrap().svg();
    assert!(says(&svg, "below −90") && says(&svg, "above 90"), "{:?}", texts(&svg));
}

#[test]
fn a_whole_number_and_a_list_step_through_their_own_values() {
    for (assignments, expected) in [
        (
            ["solver.method=iterate", "sweep={ key = 'solver.iterations', from = 0, to = 2, steps = 3 }"],
            ["0", "1", "2"],
        ),
        (
            [
                "figure.layout=animate",
                "sweep={ key = 'predictor.kind', values = ['hold', 'linear', 'turn'] }",
            ],
            ["hold", "linear", "turn"],
        ),
    ] {
        let figure = moving(&assignments);
        let mut seen = Vec::new();
        for step in 0..40 {
            let texts = texts(&figure.still_svg(figure.duration() * f64::from(step) / 40.0));
            let value = |text: &String| {
                Some(text.strip_prefix("iterations ").or(text.strip_prefix("predictor "))?.to_owned())
            };
            seen.extend(texts.iter().find_map(value));
        }
        seen.sort();
        seen.dedup();
        assert_eq!(seen, expected);
    }
    let too_many =
        ["solver.method=iterate", "sweep={ key = 'solver.iterations', from = 0, to = 256, steps = 257 }"];
    assert!(drawn(crate::MOVING, &too_many).unwrap_err().to_string().contains("limit of 256"));
}

#[test]
fn too_many_listed_values_are_refused_before_any_is_run() {
    // Every run of this fails, since the weapon has no place at its later launches.
    let text = "weapon = { speed = 30, gravity = 10, motion.formula = ['sqrt(1 - t)', 0] }
                target.position = [50, 8]
                fire.count = 5";
    let message = |count: u32| {
        let sweep = format!("sweep={{ key = 'weapon.speed', values = {:?} }}", Vec::from_iter(1..=count));
        drawn(text, &["figure.layout=animate", &sweep]).unwrap_err().to_string()
    };
    assert!(message(256).contains("the weapon's motion has no value"));
    assert!(message(257).contains("limit of 256"));
}

#[test]
fn shots_that_cannot_be_followed_and_a_layer_that_cannot_get_warnings() {
    let restless = "params.n = 0\nweapon = { speed = 30, gravity = 10 }\nsolver = { method = 'given', pitch = '45 + 30*sin(n)' }
        sweep = { key = 'params.n', from = 0, to = 1e5 }";
    assert!(warns(&drawn(restless, &[]).unwrap(), "too erratically"));
    assert!(drawn(restless, &["figure.view=sweep"]).unwrap().warnings().is_empty());
    assert!(warns(&drawn(MERGING, &["figure.show=reach"]).unwrap(), "\"reach\" layer changes"));
}

#[test]
fn the_chart_marks_the_point_that_score_does() {
    let scenario = Scenario::load("scenarios/tuning.toml").unwrap();
    let best = scenario.score().unwrap().rows.into_iter().find(|row| row.best).unwrap();
    let window = best.sweep.unwrap().number("predictor.window").unwrap();
    let svg = scenario.figure().unwrap().svg();
    assert!(says(&svg, &format!("best at {window} s")) && !svg.contains("<animate"));
}

#[test]
fn a_heat_map_shades_each_cell_by_its_value_and_leaves_blank_those_with_no_shot() {
    // With no gravity a shot takes distance over speed, and none is looked for past 5 s.
    let text = "weapon.gravity = 0\ntarget.position = [0, 0]\nsolver.max_time = 5\nfigure = { plot = 'flight_time', hide = 'grid' }
        sweep = [{ key = 'target.position.x', values = [11, 31, 51] }, { key = 'weapon.speed', values = [10, 30] }]";
    let svg = drawn(text, &[]).unwrap().svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut cells = Vec::new();
    for band in
        document.descendants().filter(|node| node.has_tag_name("path") && node.has_attribute("opacity"))
    {
        for cell in band.attribute("d").unwrap().split_terminator('Z') {
            let corner: Vec<i64> =
                cell[1..cell.find('H').unwrap()].split(' ').map(|number| number.parse().unwrap()).collect();
            cells.push((crate::number(band, "opacity"), corner[0], corner[1]));
        }
    }
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rank = |of: fn(&(f64, i64, i64)) -> i64, cell| {
        let mut all: Vec<i64> = cells.iter().map(of).filter(|&other| other < of(cell)).collect();
        all.sort_unstable();
        all.dedup();
        all.len()
    };
    let mut order: Vec<_> =
        cells.iter().map(|cell| (rank(|cell| cell.1, cell), rank(|cell| -cell.2, cell))).collect();
    // By column and row, the times are 0.37, then 1.03 and 1.1 in one band, then 1.7 and 3.1.
    order[1..3].sort_unstable();
    assert_eq!(order, [(0, 1), (0, 0), (1, 1), (2, 1), (1, 0)]);
    assert!(says(&svg, "blank: no shot") && says(&svg, "1.0–1.5 s"), "{:?}", texts(&svg));
}

#[test]
fn the_authors_label_unit_and_values_stay_text() {
    let figure = drawn(MERGING, &["sweep.label='<b>&{value}'", "sweep.unit='</text>'"]).unwrap();
    assert_eq!(crate::smil::fault(&figure.svg()), None);
    assert!(says(&figure.svg(), "<b>&{value} 26.0 </text>"));
}

#[test]
fn a_line_that_lacks_the_lesser_values_is_said_to_start() {
    // At 30° on level ground, the range of 50 needs a speed of √(50·10 / sin 60°) = 24.03.
    let text =
        "weapon = { gravity = 10, pitch_range = [0, 30] }\ntarget.position = [50, 0]\nfigure.view = 'sweep'
        sweep = { key = 'weapon.speed', from = 23, to = 30 }";
    assert!(says(&crate::drawn(text, &[]).unwrap().svg(), "starts at 24.0"));
}

#[test]
fn a_shot_that_is_only_not_chosen_is_not_said_to_be_lacking() {
    // The low shot peaks at 8.37, over the wall. The lob clears all of these walls.
    let text = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [125, 0]\nsolver.shots = 'clear'
        world.obstacle = [{ min = [62, 0], max = [63, 5] }]
        sweep = { key = 'world.obstacle.1.max.y', from = 5, to = 12 }";
    let told = crate::notes::description(&drawn(text, &[]).unwrap());
    assert!(told.contains("The lob is not chosen with obstacle 1 max y below 8.37"), "{told}");
    assert!(told.contains("The optimal shot is not chosen with obstacle 1 max y above 8.37"), "{told}");
    assert!(!told.contains("No "), "{told}");

    let grid = "sweep=[{ key = 'world.obstacle.1.max.y', values = [5, 12] }, { key = 'weapon.speed', values = [50, 51] }]";
    let map = poster(&drawn(text, &[grid, "figure.plot=pitch_deg"]).unwrap());
    assert!(says(&map, "blank: not chosen") && !says(&map, "no shot"), "{:?}", texts(&map));
}

#[test]
fn a_narrow_charts_x_axis_keeps_two_numbers_on_a_phone() {
    let seen = layout::seen_words(&layout::narrow(&poster(&shipped("step-size"))));
    assert!(["0.2", "0.6 s"].iter().all(|number| seen.iter().any(|text| text == number)), "{seen:?}");
}

/// The low shot clears the wall only while it is slow, and so steep.
const WALLED: &str = "weapon.gravity = 10\ntarget.position = [100, 0]\nsolver.shots = 'optimal'
    world.obstacle = [{ min = [50, 0], max = [50.1, 10] }]\nfigure.plot = 'flight_time'
    sweep = { key = 'weapon.speed', from = 33, to = 45 }";

#[test]
fn a_shot_has_a_flight_time_only_while_it_is_not_blocked() {
    // Halfway, a shot is at a quarter of its range times the tangent of its pitch, and its range is v² sin 2θ / g.
    let fastest_clear = (1000.0 / (2.0 * 0.4_f64.atan()).sin()).sqrt();
    let figure = drawn(WALLED, &[]).unwrap();
    let mut seen = HashSet::new();
    for step in 0..=40 {
        let texts = layout::seen_words(&figure.still_svg(figure.duration() * f64::from(step) / 40.0));
        let speed = number_after(&texts, "speed").unwrap();
        if (speed - fastest_clear).abs() > 0.1 {
            let is_blocked = speed > fastest_clear;
            assert_eq!(texts.iter().any(|text| text == "Optimal blocked"), is_blocked, "{texts:?}");
            assert_eq!(texts.iter().any(|text| text.contains("flight time")), !is_blocked, "{texts:?}");
            seen.insert(is_blocked);
        }
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn a_chart_is_dashed_where_the_shot_is_blocked_and_keeps_its_names() {
    let chart = |assignments: &[&str]| {
        poster(&drawn(WALLED, &[&["figure.view=sweep"], assignments].concat()).unwrap())
    };
    let is_marked = |svg: &str| [says(svg, "blocked"), svg.contains("stroke-dasharray")];
    assert_eq!(is_marked(&chart(&[])), [true; 2]);
    assert_eq!(is_marked(&chart(&["fire.count=3", "fire.every=1"])), [true; 2]);
    assert_eq!(is_marked(&chart(&["sweep.to=37"])), [false; 2]);
    assert_eq!(is_marked(&chart(&["figure.plot=hit_rate"])), [false; 2]);
    assert!(says(&chart(&["sweep.from=40", "solver.shots=['optimal', 'lob']"]), "Optimal"));
}

#[test]
fn a_value_that_takes_the_whole_width_has_no_bar() {
    let cramped =
        ["figure.width=320", "figure.text_size=18", "figure.view=side", "sweep.label=speed at the muzzle"];
    let still = poster(&drawn(MERGING, &cramped).unwrap());
    assert!(says(&still, "26.0 m/s"), "{:?}", texts(&still));
    assert_eq!(layout::fault(&still), None);
}
