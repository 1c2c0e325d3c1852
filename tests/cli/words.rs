//! `lobshot words`, and figures in which every phrase has been replaced.

use crate::sandbox::{MOVING, Sandbox};

/// The printed table, with a Cyrillic letter for each Latin one that is not in a field.
fn translated(table: &str) -> String {
    let mut is_in_field = false;
    let mut letter = |letter: char| {
        is_in_field = (is_in_field || letter == '{') && letter != '}';
        if letter.is_ascii_alphabetic() && !is_in_field { 'ж' } else { letter }
    };
    let mut line = |line: &str| match line.split_once(" = ") {
        Some(("language", _)) => "language = 'ru'".into(),
        Some(("decimal", _)) => "decimal = ','".into(),
        Some((key, text)) => format!("{key} = {}", text.chars().map(&mut letter).collect::<String>()),
        None => line.to_owned(),
    };
    table.lines().map(|text| line(text) + "\n").collect()
}

/// All that a page shows or reads out, but for the warnings, which are for its author.
fn said(html: &str) -> String {
    let mut html = html.to_owned();
    for (open, close) in [("<style", "</style>"), ("<script", "</script>"), ("<p class=\"warning\"", "</p>")]
    {
        while let Some(start) = html.find(open) {
            html.replace_range(start..start + html[start..].find(close).unwrap() + close.len(), "");
        }
    }
    let mut said: Vec<&str> = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    for attribute in [" title=\"", " aria-label=\"", " data-heading=\""] {
        said.extend(html.split(attribute).skip(1).map(|rest| rest.split_once('"').unwrap().0));
    }
    said.join(" ")
}

fn english(said: &str) -> Vec<&str> {
    // One letter is an axis, a key or an exponent's mark.
    said.split(|letter: char| !letter.is_ascii_alphabetic())
        .filter(|word| word.len() > 1 || *word == "s")
        .collect()
}

#[test]
fn the_printed_table_changes_nothing() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    sandbox.write("words.toml", &sandbox.run("words").ok().stdout.replace("language = \"en\"", ""));
    let render = |flags: &str| sandbox.run(&format!("render a.toml -o - --format html {flags}")).ok().stdout;
    assert!(render("") == render("--set extends=words.toml"));
}

#[test]
fn with_every_phrase_replaced_no_english_is_left_in_any_view_or_the_player() {
    let sandbox = Sandbox::new(&[("a.toml", &MOVING.replace("title = \"Moving\"", "world.unit = 'м'"))]);
    sandbox.write("words.toml", &translated(&sandbox.run("words").ok().stdout));
    let spatial = "target.position=[450,0,90] target.velocity=[0,0,90]";
    let cases = [
        "figure.show=['angles','velocity','dots','lead','reach']",
        "weapon.speed=300",
        "predictor.kind=linear sensor.noise=2 sensor.latency=0.1 weapon.spread=1 figure.playback=2",
        "weapon.drag.linear=0.1 world.wind=[9,0] world.obstacle=[{min=[99,0],max=[109,99]}] figure.stretch=2",
        "weapon.tick={rate=20,keep=0.99} weapon.velocity=[5,0] solver.lead=0.5 figure.hide='axes'",
        "weapon.kind=parabola fire.count=3",
        "fire.count=30 predictor.kind=kalman sensor.noise=1 figure.view=['side','timeline','error']",
        "figure.view=search",
        "figure.view=search solver.method=stepping",
        "figure.view=search solver.method=iterate solver.iterations=3",
        "figure.view=search solver.method=heading",
        &format!("{spatial} figure.view=['3d','top','side']"),
        "solver={method='given',pitch=30}",
        "sweep={key='weapon.speed',from=400,to=600} figure.plot=flight_time",
        "sweep={key='target.position.x',values=[300,400]}",
        "sweep={key='predictor.kind',values=['hold','linear']} figure.plot=miss",
        "sweep=[{key='weapon.speed',from=400,to=600},{key='target.gravity',from=0,to=50}]",
        "note=[{at='lob.apex',text='{height}'},{from='lob.end',text='{x}'}] variant=[{name='я'},{name='ю',weapon.speed=700}]",
    ];
    for case in cases {
        let flags: String = case.split(' ').map(|assignment| format!(" --set {assignment}")).collect();
        let render = |base: &str| {
            said(&sandbox.run(&format!("render a.toml -o - --format html{base}{flags}")).ok().stdout)
        };
        let said = render(" --set extends=words.toml");
        assert_eq!(english(&said), [""; 0], "{case}");
        let has_point = said
            .as_bytes()
            .windows(3)
            .any(|three| three[1] == b'.' && three[0].is_ascii_digit() && three[2].is_ascii_digit());
        assert!(!has_point, "{case}: {said}");
        assert!(english(&render("")).contains(&"Play"));
    }
}

#[test]
fn results_stay_in_english() {
    let sandbox =
        Sandbox::new(&[("a.toml", &format!("{MOVING}words = {{ decimal = ',', lob_cell = 'hoch' }}"))]);
    assert_eq!(sandbox.run("solve a.toml").ok().row(&["lob"])[2], "61.78°");
}
