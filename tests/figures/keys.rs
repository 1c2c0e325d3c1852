//! What each key of `[figure]` does, and what a figure says by itself.

use lobshot::{Figure, Loader, Scenario, Theme};

use crate::{MOVING, drawn, layout, marker, moving, poster, says, smil, texts, warns};

fn svg_of(text: &str) -> String {
    Scenario::parse(text).unwrap().figure().unwrap().svg()
}

fn refusal(assignments: &[&str]) -> String {
    drawn(MOVING, assignments).unwrap_err().to_string()
}

#[test]
fn themes_have_their_colours() {
    let [auto, light, dark] = [Theme::Auto, Theme::Light, Theme::Dark]
        .map(|theme| Scenario::parse(MOVING).unwrap().with_theme(theme).figure().unwrap().svg());
    assert!(auto.contains("prefers-color-scheme:dark") && auto.contains(r##"<rect fill="#fff""##));
    assert!(light.contains("#1a66d9") && !light.contains("#58a6ff"));
    assert!(dark.contains("#58a6ff") && !dark.contains("#1a66d9") && !dark.contains("prefers-color-scheme"));
}

#[test]
fn colours_are_parsed_and_a_dark_background_gets_light_text() {
    let svg = moving(&["figure.colors.lob=rebeccapurple", "figure.background=rgb(0, 0, 34)"]).svg();
    assert!(
        svg.contains(r##"stroke="#639""##)
            && svg.contains(r##"<rect fill="#002""##)
            && svg.contains("#e6edf3")
    );
    assert!(
        svg.contains(r#"width="800"/>"#)
            && !moving(&["figure.background=none"]).svg().contains(r#"width="800"/>"#)
    );
}

#[test]
fn a_colour_that_cannot_be_seen_in_a_theme_is_pointed_out() {
    // By WCAG's formula, navy has a contrast of 16 with white and 1.2 with the dark theme's #0d1117.
    let navy = "figure.colors.lob=navy";
    assert!(warns(
        &moving(&[navy]),
        "the lob is #000080, which can hardly be seen on a background of #0d1117"
    ));
    assert!(warns(&moving(&["figure.colors.target=yellow", "figure.background=none"]), "#fff"));
    assert!(warns(&moving(&["figure.background=#d92d20", "figure.theme=light"]), "the lob"));
    for cure in ["figure.theme=light", "solver.shots=optimal", "figure.colors.lob=none"] {
        assert_eq!(moving(&[navy, cure]).warnings(), [""; 0], "{cure}");
    }
}

#[test]
fn chosen_colours_leave_the_error_views_variants_alone() {
    // Seven variants use every colour of line, among them those that look like a prediction, a shot and a lob.
    let variants: String = (1..=7).map(|number| format!("[[variant]]\nname = \"{number}\"\n")).collect();
    let loader = Loader::new().set("figure.view=error").set("figure.theme=light");
    let loader = loader.set("figure.colors={ optimal = '#010203', lob = '#010203', prediction = '#010203' }");
    let svg = loader.parse(&format!("{MOVING}\n{variants}")).unwrap().figure().unwrap().svg();
    assert!(!svg.contains("#010203"));
    assert!(["#9a6700", "#1a66d9", "#d92d20"].iter().all(|color| svg.contains(color)));

    let predicted = moving(&["predictor.kind=hold", "figure.colors.prediction=#010203"]).svg();
    assert!(predicted.contains(r##"stroke="#010203""##));
}

#[test]
fn timing_follows_playback_pause_and_repeat() {
    // The lob lands after 2.4497 s.
    assert_eq!(moving(&[]).duration(), 3.45);
    let slow = moving(&["figure.playback=0.5", "figure.pause=0", "figure.repeat=false"]);
    assert_eq!(slow.duration(), 4.9);
    assert!(
        says(&slow.svg(), "0.5× speed")
            && slow.svg().contains("freeze")
            && !slow.svg().contains("indefinite")
    );
    assert!(refusal(&["figure.playback=1e-9"]).contains("24 hours"));
}

#[test]
fn flights_too_long_or_short_to_watch_are_scaled_and_say_so() {
    for (speed, position) in [(0.5, 0.02), (900.0, 40_000.0)] {
        let text =
            format!("weapon = {{ speed = {speed}, gravity = 9.81 }}\ntarget.position = [{position}, 0]");
        let figure = Scenario::parse(&text).unwrap().figure().unwrap();
        assert!((2.0..=11.0).contains(&figure.duration()) && says(&figure.svg(), "× speed"));
    }
}

#[test]
fn ranges_set_the_axes_and_clip() {
    let svg = moving(&["figure.x_range=[400, 800]", "figure.y_range=[0, 150]"]).svg();
    let texts = texts(&svg);
    assert!(["400", "800 u", "100"].iter().all(|tick| texts.contains(&tick.to_string())), "{texts:?}");
    assert!(!texts.contains(&"300".into()) && !texts.contains(&"200".into()) && svg.contains("clip-path"));
}

#[test]
fn every_layer_can_be_shown_and_hidden() {
    let scene = [
        "target.position=[450, 0, 50]",
        "target.velocity=[60, 100, 0]",
        "target.radius=40",
        "predictor.kind=linear",
        "sensor.noise=1",
        "note=[{ text = 'A caption' }]",
        "figure.view=['3d', 'timeline']",
    ];
    for layer in [
        "title",
        "parameters",
        "legend",
        "clock",
        "axes",
        "grid",
        "trails",
        "labels",
        "impacts",
        "prediction",
        "observations",
        "radius",
        "barrels",
        "shadows",
        "planes",
        "reach",
        "angles",
        "velocity",
        "dots",
        "lead",
        "closeup",
        "scale",
        "route",
        "notes",
    ] {
        // Hiding a layer can call for a close-up or a legend, which would add more than was taken away.
        let others = match layer {
            "closeup" => "",
            "labels" => "'closeup', 'legend'",
            _ => "'closeup'",
        };
        let with = |keys: &[&str]| moving(&[&scene[..], keys].concat()).svg();
        let shown = with(&[&format!("figure.show={layer}"), &format!("figure.hide=[{others}]")]);
        let hidden = with(&[&format!("figure.hide=['{layer}', {others}]")]);
        assert!(shown.matches('<').count() > hidden.matches('<').count(), "{layer}");
    }
}

#[test]
fn a_miss_shows_the_belief_and_the_distance() {
    // These misses come from an independent solver.
    let svg =
        moving(&["predictor.kind=formula", r#"predictor.formula=["x + vx*t", "y + vy*t + ay*t^2/4"]"#]).svg();
    for words in ["misses by 13.3 u", "misses by 28.9 u", "predicted"] {
        assert!(says(&svg, words), "{words}");
    }
    assert!(!says(&moving(&[]).svg(), "predicted"));
}

#[test]
fn an_unreachable_target_shows_the_reach_and_the_speed_needed() {
    // On the level it takes √(g·d) = 31.321.
    let svg = svg_of("weapon = { speed = 30, gravity = 9.81 }\ntarget.position = [100, 0]");
    assert!(says(&svg, "reach") && says(&svg, "out of range") && says(&svg, "31.33"));
}

#[test]
fn text_stays_text() {
    let attack = "</text><script>alert(1)</script> & ]]> \\u0007\\n\\n日本語";
    let svg = svg_of(&format!(
        "title = \"{attack}\"\ndescription = \"{attack}\"\nworld.unit = \"<b>&\"\n\
         weapon = {{ speed = 30, gravity = 9.81 }}\ntarget.position = [50, 0]\nvariant = [{{ name = \"{attack}\" }}]"
    ));
    assert_eq!(smil::fault(&svg), None);
    assert_eq!(
        texts(&svg).iter().filter(|text| text.starts_with("</text><script>alert(1)</script>")).count(),
        4,
        "the title and the variant, in both letterings"
    );
    assert!(says(&svg, "<b>&"));
}

#[test]
fn the_poster_is_the_last_frame() {
    let figure = moving(&[]);
    let markers = |svg: String| {
        let document = roxmltree::Document::parse(&svg).unwrap();
        let markers = document.descendants().filter(|node| node.has_attribute("data-marker"));
        markers
            .map(|node| {
                ["data-marker", "transform", "cx", "cy"].map(|name| node.attribute(name).map(String::from))
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(markers(figure.svg()).len(), 3);
    assert_eq!(markers(figure.svg()), markers(poster(&figure)));
    assert_ne!(markers(figure.svg()), markers(figure.still_svg(0.5)));
    assert!(!figure.still_svg(0.5).contains("<animate"));
}

#[test]
fn too_many_shots_are_refused_unless_one_launch_is_played() {
    assert!(
        refusal(&["fire.count=501", "figure.launch=all"]).contains("1002 shots, over the limit of 1,000")
    );
    let one = moving(&["fire.count=501", "fire.every=0.001", "figure.launch=7"]).svg();
    assert!(says(&one, "Launch 7 of 501") && one.matches("data-marker").count() == 3);
}

#[test]
fn a_long_noisy_track_is_simplified_and_the_figure_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let row = |row: u32| {
        format!(
            "{},{},{}\n",
            f64::from(row) / 2e4,
            50.0 + f64::from(row) / 1e4,
            5.0 + (f64::from(row).powi(2)).sin() / 4.0
        )
    };
    std::fs::write(folder.path().join("run.csv"), (0..120_000).map(row).collect::<String>()).unwrap();
    let path = folder.path().join("noisy.toml");
    std::fs::write(&path, "weapon = { speed = 30, gravity = 9.81 }\ntarget.track = \"run.csv\"").unwrap();
    let figure = Scenario::load(path).unwrap().figure().unwrap();
    assert!(figure.svg().len() < 60_000, "{} bytes", figure.svg().len());
    assert!(figure.warnings()[0].contains("more detail than can be seen"));
    assert_eq!(layout::fault(&figure.still_svg(2.0)), None);
}

#[test]
fn a_lob_that_dwarfs_the_scene_is_pointed_out() {
    assert!(moving(&["weapon.speed=3000"]).warnings()[0].contains("solver.shots"));
    assert!(!warns(&moving(&["weapon.speed=3000", "solver.shots=optimal"]), "solver.shots"));
}

#[test]
fn the_wind_shows_its_direction() {
    assert!(says(&moving(&["weapon.drag.linear=0.05", "world.wind=[-20, 0]"]).svg(), "wind ←"));
}

#[test]
fn one_launch_played_alone_is_drawn_as_if_it_were_the_only_one() {
    let plain = ["weapon.drag.quadratic=0.0001"];
    let third = moving(&[&plain[..], &["fire.count=3", "fire.every=0.1", "figure.launch=3"]].concat());
    let alone = moving(&[&plain[..], &["fire.start=0.2"]].concat());
    // Its caption moves the scene down the page.
    let from_the_weapon = |figure: &Figure| {
        let weapon = marker(&figure.still_svg(0.0), "lob");
        ["optimal", "lob", "target"].map(|name| marker(&figure.still_svg(0.8), name) - weapon)
    };
    for (third, alone) in from_the_weapon(&third).into_iter().zip(from_the_weapon(&alone)) {
        assert!(third.distance(alone) < 0.05, "{third} {alone}");
    }
}

#[test]
fn the_error_view_names_every_variant_and_the_smallest_radius() {
    let svg = moving(&[
        "figure.view=['side', 'error']",
        "variant=[{ name = 'Optimal', target.radius = 1 }, { name = 'Lob', target.radius = 99 }]",
    ])
    .svg();
    assert!(
        says(&svg, "smallest hit radius 1.00 u")
            && says(&svg, "Optimal 1 of 1 hit")
            && says(&svg, "Lob 1 of 1 hit")
    );
}
