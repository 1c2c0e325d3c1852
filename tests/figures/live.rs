//! Live figures, through what the package in `web/` calls.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec2;
use lobshot::Scenario;
use lobshot::web::{Document, Folder};
use serde_json::{Value, json};

use crate::{generate, layout, marker, page_size, properties, says, smil, texts};

const STILL: &str = "weapon = { speed = 30, gravity = 10 }\ntarget.position = [45, 5]\n";

/// A scenario that is open on a page, and its last drawing.
struct Live {
    document: Document,
    frame: Value,
}

fn page(width: f64) -> String {
    json!({ "width": width, "dark": false, "background": "#fff", "font": "serif" }).to_string()
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let mut folder = Folder::default();
    files.iter().for_each(|(path, text)| folder.insert(path, text.as_bytes().into()));
    folder
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn point(pair: &Value) -> DVec2 {
    DVec2::new(pair[0].as_f64().unwrap(), pair[1].as_f64().unwrap())
}

impl Live {
    fn new(text: &str) -> Self {
        Self::among(&folder(&[("a.toml", text)]), 800.0)
    }

    fn among(folder: &Folder, width: f64) -> Self {
        let mut document = folder.open("a.toml", &[]).unwrap();
        let frame = parsed(&document.fit(&page(width)).unwrap());
        Self { document, frame }
    }

    fn handles(&self) -> &[Value] {
        self.frame["handles"].as_array().unwrap()
    }

    fn names(&self) -> Vec<&str> {
        self.handles().iter().map(|handle| handle["name"].as_str().unwrap()).collect()
    }

    fn index(&self, name: &str) -> usize {
        self.names().iter().position(|own| *own == name).unwrap_or_else(|| panic!("{:?}", self.names()))
    }

    fn at(&self, name: &str) -> DVec2 {
        point(&self.handles()[self.index(name)]["at"])
    }

    fn drag(&mut self, name: &str, right: f64, down: f64) -> &mut Self {
        self.frame = parsed(&self.document.drag(self.index(name), right, down, false).unwrap());
        self
    }

    fn slide(&mut self, key: &str, number: f64) -> &mut Self {
        self.frame = parsed(&self.document.slide(key, number).unwrap());
        self
    }

    fn svg(&self) -> &str {
        self.frame["svg"].as_str().unwrap()
    }

    fn text(&self) -> String {
        self.document.text().unwrap()
    }

    /// The numbers at a path of the rewritten text, as another parser reads them.
    fn written(&self, pointer: &str) -> Vec<f64> {
        let table: Value = toml::from_str(&self.text()).unwrap();
        serde_json::from_value(table.pointer(pointer).unwrap_or_else(|| panic!("{table}")).clone()).unwrap()
    }
}

#[test]
fn the_target_follows_the_pointer_and_the_shots_follow_the_target() {
    let mut live = Live::new(STILL);
    let [weapon, target] = ["weapon", "target"].map(|name| live.at(name));
    let pixels_a_unit = (target.x - weapon.x) / 45.0;
    live.drag("target", -90.0, -60.0);

    let wanted = target + DVec2::new(-90.0, -60.0);
    assert!(live.at("target").distance(wanted) < 1.0 && marker(live.svg(), "target").distance(wanted) < 1.0);
    assert_eq!(live.at("weapon"), weapon);
    let lob_time = format!("{:.2} s", live.frame["results"]["shots"][1]["flight_time"].as_f64().unwrap());
    assert!(texts(live.svg()).contains(&lob_time), "the clock shows the end");
    let [x, y] = live.written("/target/position")[..] else { panic!() };
    assert!((x - 45.0 + 90.0 / pixels_a_unit).abs() < 0.1 && (y - 5.0 - 60.0 / pixels_a_unit).abs() < 0.1);
    // The textbook's two angles, for a speed of 30 and a gravity of 10.
    let root = (30_f64.powi(4) - 10.0 * (10.0 * x * x + 2.0 * y * 900.0)).sqrt();
    for (shot, sign) in live.frame["results"]["shots"].as_array().unwrap().iter().zip([-1.0, 1.0]) {
        let pitch = ((900.0 + sign * root) / (10.0 * x)).atan().to_degrees();
        assert!((shot["pitch_deg"].as_f64().unwrap() - pitch).abs() < 1e-9);
    }
}

#[test]
fn out_of_range_the_reach_and_the_reason_show_and_nothing_else_moves() {
    let mut live = Live::new(&format!("{STILL}figure.x_range = [0, 120]"));
    let weapon = live.at("weapon");
    live.drag("target", 330.0, 0.0);
    assert_eq!(live.frame["results"]["shots"], json!([]));
    assert!(says(live.svg(), "reach") && says(live.svg(), "out of range"), "{:?}", texts(live.svg()));
    assert_eq!((live.at("weapon"), layout::fault(live.svg())), (weapon, None));
    live.document.reset();
    assert_eq!(live.text(), format!("{STILL}figure.x_range = [0, 120]"));
}

#[test]
fn an_arrow_sets_the_velocity_and_stops_the_target_when_it_is_pushed_in() {
    let mut live = Live::new(&format!("{STILL}target.velocity = [4, 0]"));
    let arrow = live.at("target's velocity") - live.at("target");
    assert!(arrow.x > 36.0 && arrow.y == 0.0);
    let [x, y] = live.drag("target's velocity", -arrow.x, -arrow.x).written("/target/velocity")[..] else {
        panic!()
    };
    assert!(x == 0.0 && (y - 4.0).abs() < 0.1, "a quarter turn gave {x}, {y}");
    assert_eq!(live.drag("target's velocity", 10.0 - arrow.x, 5.0).written("/target/velocity"), [0.0, 0.0]);
    assert_eq!(live.handles()[live.index("target's velocity")]["is_at_rest"], true);
}

#[test]
fn an_arrow_follows_the_pointer_in_a_late_launch_and_in_an_animated_sweep() {
    for keys in ["fire.start = 5", "sweep = { key = 'weapon.speed', from = 30, to = 35 }"] {
        let mut live = Live::new(&format!("{STILL}target.velocity = [-2, 0]\n{keys}"));
        let [target, tip] = ["target", "target's velocity"].map(|name| live.at(name));
        live.drag("target's velocity", -10.0, -25.0);
        assert!(live.at("target's velocity").distance(tip + DVec2::new(-10.0, -25.0)) < 1.5, "{keys}");
        assert!(live.at("target").distance(target) < 1.0, "{keys}");
    }
}

#[test]
fn one_press_of_a_key_sets_a_still_target_moving_that_way() {
    let mut live = Live::new(STILL);
    for right in [4.0, -4.0] {
        live.document.drag(live.index("target's velocity"), right, 0.0, true).unwrap();
        let velocity = live.written("/target/velocity");
        assert!(velocity[0] * right > 0.0 && velocity[1] == 0.0);
    }
}

#[test]
fn things_slide_along_the_ground_and_a_wall_keeps_its_foot_on_it() {
    let wall = "world.ground = 0\nworld.obstacle = [{ min = [20, 0], max = [22, 9] }]\n";
    let mut live = Live::new(&format!("{STILL}{wall}figure.drag = ['weapon', 'target', 'obstacles']"));
    let weapon = live.drag("weapon", 20.0, 50.0).written("/weapon/position");
    assert!(weapon[0] > 0.0 && weapon[1] == 0.0);
    assert_eq!(live.drag("target", 0.0, 500.0).written("/target/position"), [45.0, 0.0]);

    live.drag("obstacle 1", 30.0, -40.0);
    let [min, max] = ["min", "max"].map(|corner| live.written(&format!("/world/obstacle/0/{corner}")));
    assert!(min[0] > 20.0 && (max[0] - min[0] - 2.0).abs() < 1e-9 && min[1] == 0.0 && max[1] > 9.0);
    assert!(live.drag("obstacle 1", 0.0, 500.0).written("/world/obstacle/0/max")[1] > 0.0);
}

#[test]
fn each_view_drags_in_its_own_plane_whichever_way_is_up() {
    for (keys, signs) in [
        ("target.position = [45, -5]\nworld.up = '-y'", [1, -1, 0]),
        ("target.position = [45, 5, 0]\nfigure.view = 'side'\nfigure.stretch = 2", [1, 1, 0]),
        ("target.position = [45, 5, 9]\nfigure.view = 'top'", [1, 0, -1]),
        ("target.position = [45, 5, 9]\nfigure.view = 'top'\nfigure.flip = true", [1, 0, 1]),
        ("target.position = [45, 5]\nworld.up = 'z'", [1, 1, 0]),
        ("target.position = [45, 5, 9]\nworld.up = 'z'\nfigure.camera.azimuth = 10", [1, 1, 0]),
    ] {
        let mut live = Live::new(&format!("weapon = {{ speed = 30, gravity = 10 }}\n{keys}"));
        let before = live.written("/target/position");
        let wanted = live.at("target") + DVec2::new(20.0, -20.0);
        let after = live.drag("target", 20.0, -20.0).written("/target/position");
        let moved: Vec<i32> =
            after.iter().zip(before).map(|(after, before)| after.total_cmp(&before) as i32).collect();
        assert_eq!(moved, signs[..moved.len()], "{keys}");
        assert!(marker(live.svg(), "target").distance(wanted) < 1.5, "{keys}");
    }
}

#[test]
fn a_formula_and_what_is_swept_stay_as_they_are() {
    let mut live = Live::new(&STILL.replace("5]", "'2 + 3']"));
    let target = live.at("target");
    assert!(live.drag("target", 30.0, -30.0).text().contains(", '2 + 3']"));
    assert_eq!(live.at("target").y, target.y);

    let swept = |key: &str| Live::new(&format!("{STILL}sweep = {{ key = '{key}', from = 40, to = 50 }}"));
    assert_eq!(swept("weapon.speed").names(), ["target", "target's velocity", "weapon"]);
    assert_eq!(swept("target.position.x").names(), ["weapon"]);
}

#[test]
fn a_route_moves_as_a_whole_or_point_by_point() {
    let route = "weapon = { speed = 30, gravity = 10 }\ntarget = { waypoints = [[40, 0], [50, 9], [70, 9]], speed = 1 }\n";
    let mut whole = Live::new(route);
    whole.drag("target", -50.0, 0.0);
    let xs = [0, 1, 2].map(|index| whole.written(&format!("/target/waypoints/{index}"))[0]);
    assert!(xs[0] < 39.0 && (xs[1] - xs[0] - 10.0).abs() + (xs[2] - xs[0] - 30.0).abs() < 1e-9);

    let mut each = Live::new(&format!("{route}figure.drag = ['target', 'waypoints']"));
    assert_eq!(each.names(), ["waypoint 1", "waypoint 2", "waypoint 3"]);
    assert!(each.drag("waypoint 3", 0.0, -30.0).text().contains("[[40, 0], [50, 9], [70, 1"));
}

#[test]
fn a_variants_own_number_moves_alone_and_a_shared_one_in_every_panel() {
    let mut live = Live::new(&format!(
        "{STILL}[[variant]]\nname = 'A'\n[[variant]]\nname = 'B'\n[[variant]]\nname = 'C'\ntarget.position = [30, 5]\n"
    ));
    let xs = |live: &Live| ["A", "B", "C"].map(|name| live.at(&format!("{name}, target")).x);
    let start = xs(&live);
    let moved = |live: &Live| {
        xs(live).iter().zip(start).map(|(now, start)| (now - start).round()).collect::<Vec<_>>()
    };
    assert_eq!(moved(live.drag("B, target", 10.0, 0.0)), [10.0, 10.0, 0.0]);
    assert_eq!(moved(live.drag("C, target", -20.0, 0.0)), [10.0, 10.0, -20.0]);
    assert!(live.written("/variant/2/target/position")[0] < 30.0);
}

#[test]
fn only_the_numbers_are_rewritten_however_the_file_is_written() {
    let base = "weapon = { speed = 9, gravity = 10, position = [1, '1 + 1'] }\ntarget.position = [4, 0]\n\
                [world.obstacle]\nmin = [2, 0]\nmax = [3, 1]";
    for (before, key, after) in [
        ("# Über\n[Weapon]\nSpeed = 0x1e # fast\n", "weapon.speed", "# Über\n[Weapon]\nSpeed = 2.5 # fast\n"),
        (
            "[weapon] # own\r\nspread = 0\r\n",
            "weapon.speed",
            "[weapon] # own\r\nspeed = 2.5\r\nspread = 0\r\n",
        ),
        ("[weapon]", "weapon.position.x", "[weapon]\nposition = [2.5, \"1 + 1\"]"),
        ("[weapon]\ndrag.linear = 1", "weapon.velocity.y", "[weapon]\nvelocity = [0, 2.5]\ndrag.linear = 1"),
        (
            "weapon = { spread = 0 } # a",
            "weapon.drag.linear",
            "weapon = { drag.linear = 2.5, spread = 0 } # a",
        ),
        ("weapon = {spread=0}", "weapon.speed", "weapon = {speed = 2.5, spread=0}"),
        ("weapon = {}", "weapon.speed", "weapon = { speed = 2.5 }"),
        (
            "target = { position = [\n  4, # far\n  0,\n] }",
            "target.position.y",
            "target = { position = [\n  4, # far\n  2.5,\n] }",
        ),
    ] {
        let files = [("a.toml", &*format!("extends = 'base.toml'\n{before}")), ("base.toml", base)];
        let text = Live::among(&folder(&files), 800.0).slide(key, 2.5).text();
        assert_eq!(text, format!("extends = 'base.toml'\n{after}"));
    }
    // With no table to join, a key goes above the first.
    for (key, line) in
        [("weapon.speed", "weapon.speed = 2.5"), ("world.obstacle.1.max.y", "world.obstacle.max = [3, 2.5]")]
    {
        let own = "extends = 'base.toml'\nweapon.spread = 0\n[figure]\n";
        let files = [("a.toml", &*format!("# Mine\n{own}")), ("base.toml", base)];
        assert_eq!(
            Live::among(&folder(&files), 800.0).slide(key, 2.5).text(),
            format!("# Mine\n{line}\n{own}")
        );
    }
}

#[test]
fn sliders_have_the_files_numbers_and_notes_follow_them() {
    let mut live = Live::new(
        "params.v = 15\nworld.unit = 'm'\nweapon = { speed = '2*v', gravity = '5*2' }\ntarget.position = [45, 5]
        note.text = 'v is {v}'
        control = [
            { key = 'params.v', from = 10, to = 20, label = 'Powder', unit = 'g', step = 0.5 },
            { key = 'weapon.gravity', from = 0, to = 20 },
            { key = 'target.velocity.x', from = -100, to = 100 },
            { key = 'fire.count', from = 1, to = 5 },
        ]",
    );
    let summary =
        |control: &Value| json!([control["label"], control["value"], control["step"], control["reading"]]);
    let controls: Vec<Value> = live.frame["controls"].as_array().unwrap().iter().map(summary).collect();
    let expected = json!([
        ["Powder", 15.0, 0.5, "{value} g"],
        ["Gravity", 10.0, 0.1, "{value} m/s²"],
        ["Target velocity x", 0.0, 1.0, "{value} m/s"],
        ["Count", null, 1.0, "{value}"],
    ]);
    assert_eq!(Value::from(controls).to_string().replace('\u{a0}', " "), expected.to_string());

    live.slide("params.v", 17.5);
    assert!(says(live.svg(), "v is 17.5"));
    assert!((live.frame["results"]["shots"][0]["speed"].as_f64().unwrap() - 35.0).abs() < 1e-9);
    assert_eq!(live.frame["controls"][0]["value"], 17.5);
}

#[test]
fn a_change_that_is_refused_is_not_made() {
    let mut live = Live::new(STILL);
    let failure = parsed(&live.document.slide("weapon.speed", -1.0).unwrap_err().json());
    assert!(failure["message"].as_str().unwrap().contains("`weapon.speed`"));
    assert_eq!(live.text(), STILL);
}

#[test]
fn a_failure_has_its_places_as_a_browser_counts_and_the_files_that_are_missing() {
    let text = "title = '🎯'\nweapon = { sped = 30, gravity = 10 }\ntarget.track = './runs/../a.csv'";
    let failure = parsed(&folder(&[("a.toml", text)]).open("a.toml", &[]).err().unwrap().json());
    let mistake = &failure["mistakes"][0];
    assert_eq!([&mistake["from"], &mistake["to"]], [24, 28]);
    assert_eq!([&mistake["file"], &mistake["hint"]], ["a.toml", "did you mean `speed`?"]);
    assert_eq!(failure["missing"], json!(["a.csv"]));
}

#[test]
fn it_takes_the_pages_width_and_colours_unless_the_author_has_chosen() {
    let svg = |keys: &str| {
        let page = json!({ "width": 358, "dark": true, "background": "rgb(20 30 40)", "font": "serif" });
        let mut document = folder(&[("a.toml", &format!("{STILL}{keys}"))]).open("a.toml", &[]).unwrap();
        parsed(&document.fit(&page.to_string()).unwrap())["svg"].as_str().unwrap().to_owned()
    };
    let [light_blue, dark_blue] = ["#1a66d9", "#58a6ff"];
    let own = svg("");
    assert!(page_size(&own).x == 358.0 && own.contains("#141e28") && own.contains(dark_blue));
    assert!(!own.contains("prefers-color-scheme") && !own.contains("max-width"));
    for keys in ["figure.theme = 'light'", "figure.background = 'ivory'"] {
        assert!(svg(keys).contains(light_blue) && !svg(keys).contains("#141e28"), "{keys}");
    }
}

#[test]
fn on_a_phone_a_title_goes_under_a_long_clock_rather_than_lose_its_end() {
    let live = Live::among(&folder(&[("a.toml", include_str!("../../scenarios/merging.toml"))]), 358.0);
    assert!(texts(live.svg()).join(" ").contains("Slow down, and the two shots become one"));
}

#[test]
fn in_any_scenario_a_drag_or_a_slide_holds_the_frame_and_gives_a_text_that_solves_the_same() {
    let generators =
        [generate::scenario, generate::swept, generate::authored, generate::armed, generate::debugged];
    let changes = AtomicUsize::new(0);
    properties::for_each_seed(|seed, files| {
        let text = generators[seed as usize % generators.len()](seed, files);
        let text = format!("control = {{ key = 'seed', from = 0, to = 9 }}\n{text}");
        let fault = drag_fault(seed, &text, files, &changes);
        fault.map(|fault| format!("{fault}\n{text}"))
    });
    assert!(changes.into_inner() > 0, "nothing was dragged");
}

fn drag_fault(seed: u64, text: &str, files: &Path, changes: &AtomicUsize) -> Option<String> {
    let mut folder = folder(&[("a.toml", text)]);
    for file in [format!("{seed}.csv"), format!("{seed}-shots.csv")].map(|name| files.join(name)) {
        fs::read(&file).into_iter().for_each(|bytes| folder.insert(file.to_str().unwrap(), bytes));
    }
    let mut live = Live::among(&folder, [800.0, 358.0, 560.0][seed as usize % 3]);
    if let Some(fault) = smil::fault(live.svg()) {
        return Some(fault);
    }
    let before = live.frame.clone();
    live.slide("seed", 3.0);
    let count = live.handles().len();
    let offset = DVec2::from_angle(seed as f64) * 25.0;
    let dragged = (seed as usize / 5).checked_rem(count);
    // A weapon that is dragged may have no place there, and then nothing changes.
    if let Some(frame) = dragged.and_then(|index| live.document.drag(index, offset.x, offset.y, false).ok()) {
        live.frame = parsed(&frame);
        changes.fetch_add(1, Ordering::Relaxed);
    }
    let kind = dragged.map(|index| before["handles"][index]["kind"].clone());
    let is_other = |handle: &&Value| (handle["kind"] == "weapon") != (kind == Some("weapon".into()));
    let others = |frame: &Value| {
        Value::from_iter(frame["handles"].as_array().unwrap().iter().filter(is_other).cloned())
    };
    // Runs that each play their own worst launch cannot be held to it.
    let may_leap = text.contains("fire.count") && (text.contains("[[variant]]") || text.contains("sweep"));
    if live.handles().len() != count || (others(&live.frame) != others(&before) && !may_leap) {
        return Some(format!("handles moved from {} to {}", before["handles"], live.frame["handles"]));
    }
    if live.frame["height"].as_f64() < before["height"].as_f64() {
        return Some("the page shrank".into());
    }
    let rewritten = Scenario::parse(&live.text()).and_then(|scenario| scenario.solve());
    match rewritten.map(|results| serde_json::to_string(&results).unwrap()) {
        Ok(results) if results == live.document.solve().unwrap() => {
            smil::fault(live.svg()).or(layout::fault(live.svg()))
        }
        Ok(_) => Some(format!("this solves otherwise:\n{}", live.text())),
        Err(error) => Some(error.to_string()),
    }
}
