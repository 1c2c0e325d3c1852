//! Whole scenarios at random: every weapon, target, predictor, method and view, at any scale.

use std::fmt::Write;
use std::path::Path;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Generator {
    random: TestRng,
    /// The scene's length and time.
    length: f64,
    time: f64,
    dimensions: usize,
    up: usize,
    text: String,
}

/// A scenario that is valid by intent. A track is written into `folder`.
pub fn scenario(seed: u64, folder: &Path) -> String {
    let mut generator = Generator::new(seed);
    generator.write(&folder.join(format!("{seed}.csv")));
    generator.text
}

/// The same with a sweep or a given aim, in any layout.
pub fn swept(seed: u64, folder: &Path) -> String {
    let mut generator = Generator::new(seed);
    generator.write_swept(&folder.join(format!("{seed}.csv")));
    generator.text
}

/// One of either, with notes, pictures, a style, words and coordinates of the author's own.
pub fn authored(seed: u64, folder: &Path) -> String {
    let mut generator = Generator::new(seed);
    let track = folder.join(format!("{seed}.csv"));
    if seed.is_multiple_of(3) {
        generator.write_swept(&track)
    } else {
        generator.write(&track)
    }
    let mut plain = std::mem::take(&mut generator.text);
    if !plain.contains("world.ground") && generator.chance(0.4) {
        plain = plain.replace("world.up = \"y\"", "world.up = \"-y\"");
    }
    generator.style();
    let has_world = !plain.contains("figure.view = [\"sweep\"]");
    if has_world {
        generator.pictures(&plain);
    }
    generator.notes(has_world, has_world && !plain.contains("\"animate\""), plain.contains("world.obstacle"));
    generator.text + &plain
}

/// One of either, with the limits, forces, mount, terrain and assumptions of real weapons.
pub fn armed(seed: u64, folder: &Path) -> String {
    let mut generator = Generator::new(seed);
    let track = folder.join(format!("{seed}.csv"));
    if seed.is_multiple_of(3) {
        generator.write_swept(&track)
    } else {
        generator.write(&track)
    }
    let mut plain = std::mem::take(&mut generator.text);
    if !plain.contains("parabola") {
        generator.forces(&plain);
        // With no closed form the reach takes seconds, so it has a test of its own.
        let has_force = ["thrust", "max_speed", "lift"].iter().any(|key| generator.text.contains(key));
        if has_force || plain.contains("drag.quadratic") {
            plain = plain.replace("\"reach\"", "\"grid\"");
            generator.set("figure.hide", ["reach"]);
        }
        generator.conditions(&mut plain);
        generator.mount(&mut plain);
    }
    if !plain.contains("world.ground") && generator.chance(0.6) {
        generator.terrain();
    }
    generator.text + &plain
}

/// One with a scatter, whose shots may be from a log.
pub fn debugged(seed: u64, folder: &Path) -> String {
    let mut generator = Generator::new(seed);
    generator.world();
    let has_speed = generator.weapon() && !generator.text.contains("parabola");
    generator.target(&folder.join(format!("{seed}.csv")));
    generator.scenery();
    let count = generator.pick(&[1, 3, 30, 30, 90]);
    if has_speed && generator.chance(0.5) {
        generator.log(&folder.join(format!("{seed}-shots.csv")), count);
    } else {
        generator.predictor();
        generator.set("fire.count", count);
        generator.set("fire.every", generator.time / 20.0);
    }
    let views: [&[&str]; 5] = [
        &["scatter"],
        &["side", "scatter"],
        &["3d", "scatter"],
        &["scatter", "top"],
        &["side", "scatter", "timeline"],
    ];
    let view = generator.pick(&views);
    let width = generator.pick(&[800, 800, 400, 320, 1200]);
    generator.set("figure.view", view);
    generator.set("figure.width", width);
    if generator.chance(0.15) {
        generator.set("figure.height", 1200 * view.len());
    }
    for variant in 0..generator.pick(&[0, 0, 0, 2, 3]) {
        let radius = generator.length / f64::from(10 << variant);
        writeln!(generator.text, "[[variant]]\nname = \"Radius {variant}\"\ntarget.radius = {radius:?}")
            .unwrap();
    }
    generator.text
}

impl Generator {
    fn log(&mut self, path: &Path, count: u32) {
        let mut rows = String::new();
        let [pitch, yaw] = [self.between(-10.0, 80.0), self.between(-180.0, 180.0)];
        for launch in 0..count {
            let yaw = if self.dimensions == 3 { yaw + self.between(-3.0, 3.0) } else { 0.0 };
            let pitch = pitch + self.between(-3.0, 3.0);
            writeln!(rows, "{:e},{pitch},{yaw}", f64::from(launch) * self.time / 100.0).unwrap();
        }
        std::fs::write(path, rows).unwrap();
        self.text = self
            .text
            .lines()
            .filter(|line| !line.starts_with("weapon.spread"))
            .map(|line| format!("{line}\n"))
            .collect();
        self.set("solver.method", "log");
        self.set("solver.log", path);
    }

    fn forces(&mut self, plain: &str) {
        let (length, time) = (self.length, self.time);
        if self.chance(0.3) {
            self.set_between("weapon.barrel", 0.0, 0.1 * length);
        }
        if self.chance(0.25) {
            self.set_between("weapon.thrust.acceleration", 0.0, 2.0 * length / time / time);
            self.set_between("weapon.thrust.duration", 0.0, 0.5 * time);
        }
        if self.chance(0.15) {
            self.set_between("weapon.max_speed", 1.5 * length / time, 3.0 * length / time);
        }
        if self.chance(0.15) && !plain.contains("weapon.gravity = 0.0\n") {
            self.set_between("weapon.lift.back", -0.05 / length, 0.1 / length);
        }
    }

    fn conditions(&mut self, plain: &mut String) {
        if plain.contains("\"given\"") {
            return;
        }
        if plain.contains("weapon.flight_time") && !plain.contains("weapon.gravity = 0.0\n") {
            let apex = format!("weapon.apex = {:?} #", self.between(0.3, 1.5) * self.length);
            *plain = plain.replace(
                "weapon.flight_time",
                if self.chance(0.5) { &apex } else { "weapon.speed = 'least' #" },
            );
        }
        if self.chance(0.3) && !plain.contains("weapon.pitch") {
            let range = self.pick(&[[45, 85], [-10, 30], [0, 60]]);
            self.set("weapon.pitch_range", range);
        }
        if self.chance(0.2) {
            self.set("weapon.arrival_range", [-90, -20]);
        }
        if self.chance(0.3) && !plain.contains("solver.shots") {
            self.set("solver.shots", "clear");
        }
        if self.chance(0.25) {
            let assumption =
                self.pick(&["solver.assume = 'textbook'\n", "solver.assume.velocity = 'truth'\n"]);
            self.text += assumption;
        }
    }

    fn mount(&mut self, plain: &mut String) {
        if self.chance(0.25) {
            self.set_between("weapon.turn_rate", 5.0 / self.time, 200.0 / self.time);
            self.set_between("weapon.facing.pitch", -10.0, 80.0);
        }
        if self.chance(0.3) {
            *plain = plain
                .replace("weapon.position", "weapon.motion.position")
                .replace("weapon.velocity", "weapon.motion.velocity");
            self.set_vector("weapon.motion.acceleration", 0.1 * self.length / self.time / self.time);
        }
    }

    /// It is low where the weapon may be.
    fn terrain(&mut self) {
        let length = self.length;
        let mut corner =
            |x: f64| [x * length, length * self.between(-0.6, if x.abs() < 1.1 { -0.21 } else { 0.5 })];
        let mut corners = [-2.0, -1.2, -1.05, -0.3, 0.4, 0.4, 1.05, 1.2, 1.6].map(&mut corner);
        if self.chance(0.5) {
            corners[2][1] = 0.3 * length;
        }
        self.set("world.ground", corners);
    }

    fn style(&mut self) {
        if self.chance(0.3) {
            let size = self.pick(&[10, 16, 18]);
            self.set("figure.text_size", size);
        }
        if self.chance(0.3) {
            self.text +=
                "figure.font = 'Georgia, serif'\nfigure.colors.lob = { light = 'navy', dark = 'gold' }\n";
        }
        if self.chance(0.3) {
            self.text +=
                "words = { decimal = ',', target = 'Zielscheibe', hits_at = 'trifft erst nach {time}' }\n";
            self.set_one_of("subtitle", &["", "Eine Zeile <unter> dem Titel"]);
        }
        if self.chance(0.3) {
            self.set("figure.hide", ["axes"]);
        }
    }

    fn pictures(&mut self, plain: &str) {
        const NAMES: [&str; 8] = ["cannon", "turret", "archer", "arrow", "rocket", "runner", "ship", "hoop"];
        let picture = |this: &mut Self| {
            let size = format!(", size = {:?}", this.between(0.01, 0.4) * this.length);
            format!("picture = '{}'{}", this.pick(&NAMES), if this.chance(0.4) { &size } else { "" })
        };
        for part in ["weapon", "shot", "target"] {
            if self.chance(0.5) {
                let picture = picture(self);
                writeln!(self.text, "figure.pictures.{part} = {{ {picture} }}").unwrap();
            }
        }
        if self.chance(0.3) {
            let (picture, at) = (picture(self), self.vector(self.length));
            writeln!(self.text, "figure.prop = [{{ {picture}, at = {at:?} }}]").unwrap();
        }
        if plain.contains("\"top\"") && self.chance(0.5) {
            self.set("figure.flip", true);
        }
    }

    fn notes(&mut self, has_world: bool, has_clock: bool, has_obstacle: bool) {
        const BODIES: [&str; 6] = ["weapon", "target", "target", "shot", "shot", "lob"];
        const EVENTS: [&str; 5] = [".start", ".apex", ".aim", ".end", ""];
        let place = |this: &mut Self| format!("'{}{}'", this.pick(&BODIES), this.pick(&EVENTS));
        let mut notes = Vec::new();
        for _ in 0..self.pick(&[1, 2, 4]) {
            let mut note = match self.pick(&["callout", "callout", "point", "dimension", "caption"]) {
                "callout" if has_world => {
                    format!("at = {}, text = 'is {{height}} up, after {{time}} s'", place(self))
                }
                "point" if has_world && has_obstacle => "at = 'obstacle', text = '<{height}>'".into(),
                "point" if has_world => format!("at = {:?}, text = '<{{x}}>'", self.vector(self.length)),
                "dimension" if has_world => {
                    format!("between = [{}, {}], text = '{{length}}'", place(self), place(self))
                }
                _ => "text = 'A caption that is long enough to need more than one line on a phone'".into(),
            };
            if has_clock && self.chance(0.3) {
                note += self.pick(&[", from = 'shot.apex'", ", until = 'shot.end'", ", from = 0.1"]);
            }
            notes.push(format!("{{ {note} }}"));
        }
        writeln!(self.text, "note = [{}]", notes.join(", ")).unwrap();
    }
    fn new(seed: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &bytes);
        Self { random, length: 1.0, time: 1.0, dimensions: 2, up: 1, text: String::new() }
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.random.next_u32()) / 2_f64.powi(32)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }

    /// Each component is within `size` of zero, and sometimes exactly zero.
    fn vector(&mut self, size: f64) -> Vec<f64> {
        (0..self.dimensions)
            .map(|_| if self.chance(0.15) { 0.0 } else { self.between(-size, size) })
            .collect()
    }

    fn set(&mut self, key: &str, value: impl std::fmt::Debug) {
        writeln!(self.text, "{key} = {value:?}").unwrap();
    }

    fn set_between(&mut self, key: &str, low: f64, high: f64) {
        let value = self.between(low, high);
        self.set(key, value);
    }

    fn set_vector(&mut self, key: &str, size: f64) {
        let value = self.vector(size);
        self.set(key, value);
    }

    fn set_one_of(&mut self, key: &str, choices: &[&str]) {
        let value = self.pick(choices);
        self.set(key, value);
    }

    fn world(&mut self) {
        (self.length, self.time) =
            (10_f64.powf(self.between(-6.0, 9.0)), 10_f64.powf(self.between(-1.0, 1.5)));
        (self.dimensions, self.up) = self.pick(&[(2, 1), (2, 1), (3, 1), (3, 2)]);
        let long =
            "A title so long that it has to be broken over lines, even in a figure of the full default width";
        self.set_one_of("title", &["Shot", long, "Стрельба <по> цели & \"промах\""]);
        self.set("world.up", ["x", "y", "z"][self.up]);
        self.set_one_of("world.unit", &["m", "blocks", ""]);
    }

    fn write(&mut self, track: &Path) {
        self.world();
        let has_speed = self.weapon();
        self.target(track);
        self.predictor();
        if has_speed {
            let method = self.pick(&["exact", "exact", "stepping", "iterate", "heading"]);
            self.set("solver.method", method);
            match method {
                "exact" if self.chance(0.2) => self.set("solver.shots", "all"),
                "stepping" => write!(
                    self.text,
                    "solver.step = {:?}\nsolver.max_time = {:?}\n",
                    self.time / 10.0,
                    6.0 * self.time
                )
                .unwrap(),
                "iterate" => self.set("solver.iterations", (self.length.to_bits() % 10) as u32),
                _ => {}
            }
        }
        self.scenery();
        let count = self.pick(&[1, 1, 1, 1, 1, 1, 3, 3, 8, 30]);
        self.set("fire.count", count);
        self.set("fire.every", self.time / 3.0);
        self.figure(count);
        for variant in 0..self.pick(&[0, 0, 0, 0, 2, 3, 4, 6]) {
            write!(
                self.text,
                "[[variant]]\nname = \"Lead of {variant} quarters\"\nsolver.lead = {}\n",
                f64::from(variant) / 4.0
            )
            .unwrap();
        }
    }

    fn write_swept(&mut self, track: &Path) {
        self.world();
        let is_given = self.weapon() && !self.text.contains("parabola") && self.chance(0.5);
        let has_target = !is_given || self.text.contains("gravity = 0.0\n") || self.chance(0.5);
        let mut keys = vec![("weapon.position.x", self.length), ("fire.start", self.time), ("params.n", 1.0)];
        if has_target {
            self.target(track);
            keys.push(("target.radius", 0.2 * self.length));
        }
        if is_given {
            self.set("solver.method", "given");
            self.set_between("solver.pitch", -20.0, 90.0);
            if self.dimensions == 3 {
                self.set_between("solver.yaw", -180.0, 180.0);
            }
            keys.push(("solver.pitch", 90.0));
        } else {
            self.predictor();
            keys.push(("solver.lead", 2.0));
        }
        if self.text.contains("weapon.speed") {
            keys.extend([("weapon.speed", 2.0 * self.length / self.time); 2]);
        }
        self.scenery();
        if self.text.contains("world.ground") {
            keys.push(("world.ground", -3.0 * self.length));
        }
        let count = self.pick(&[1, 1, 1, 4]);
        self.set("fire.count", count);
        self.set("params.n", 0.5);
        self.set("fire.every", format!("{:?}*(1 + n)", self.time / 5.0));

        let mut sweeps = Vec::new();
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let (key, most) = self.pick(&keys);
            keys.retain(|(other, _)| *other != key);
            let [from, to] = [0.3, 0.3].map(|least| most * self.between(least, 1.0));
            let values = if self.chance(0.6) {
                format!("from = {from:?}, to = {to:?}, steps = 3")
            } else {
                format!("values = [{from:?}, {to:?}]")
            };
            let names = self.pick(&["", "", ", label = 'что <угодно>', unit = '&'"]);
            sweeps.push(format!("{{ key = '{key}', {values}{names} }}"));
        }
        writeln!(self.text, "sweep = [{}]", sweeps.join(", ")).unwrap();

        let views: [&[&str]; 6] =
            [&["side"], &["side", "sweep"], &["3d"], &["sweep", "3d"], &["top", "side"], &["sweep"]];
        let view = self.pick(&views);
        self.set("figure.view", view);
        if view != ["sweep"] {
            self.set_one_of(
                "figure.layout",
                &["animate", "animate", "overlay", "panels"][2 * (sweeps.len() - 1)..],
            );
        }
        if view.contains(&"sweep") {
            let plots =
                ["range", "apex", "pitch_deg", "yaw_deg", "flight_time", "arrival_speed", "miss", "hit_rate"];
            self.set_one_of("figure.plot", &plots[..if has_target { 8 } else { 6 }]);
        }
        let width = self.pick(&[800, 800, 400, 320, 1200]);
        self.set("figure.width", width);
        if view.contains(&"side") && self.chance(0.2) {
            self.set("figure.x_range", [-0.1 * self.length, 0.6 * self.length]);
        }
        if view.contains(&"side") && self.chance(0.2) {
            self.set("figure.stretch", "fit");
        }
        if self.chance(0.2) {
            self.set("figure.pause", 0);
        }
        if self.chance(0.25) {
            self.text +=
                "variant = [{ name = 'One', color = '#808040' }, { name = 'Two', weapon.spread = 2 }]\n";
        }
    }

    fn weapon(&mut self) -> bool {
        let speed = self.length / self.time;
        self.set_vector("weapon.position", 0.2 * self.length);
        if self.chance(0.15) {
            self.set_between("weapon.spread", 0.0, 4.0);
        }
        let kind =
            self.pick(&["speed", "speed", "speed", "speed", "speed", "pitch", "flight_time", "parabola"]);
        match kind {
            "pitch" => self.set_between("weapon.pitch", -10.0, 80.0),
            "flight_time" => self.set("weapon.flight_time", self.time),
            _ => self.set_between("weapon.speed", 0.8 * speed, 2.2 * speed),
        }
        if kind == "parabola" {
            self.set("weapon.kind", kind);
            return true;
        }
        let gravity = if kind != "pitch" && self.chance(0.12) { 0.0 } else { speed / self.time };
        self.set("weapon.gravity", gravity);
        if self.chance(0.2) {
            self.set_vector("weapon.velocity", 0.3 * speed);
        }
        match self.pick(&["vacuum", "vacuum", "vacuum", "linear", "quadratic", "tick"]) {
            "linear" => self.set_between("weapon.drag.linear", 0.0, 0.6 / self.time),
            "quadratic" => self.set_between("weapon.drag.quadratic", 0.0, 0.6 / self.length),
            "tick" => {
                writeln!(self.text, "weapon.tick = {{ rate = {:?}, keep = 0.99 }}", 20.0 / self.time).unwrap()
            }
            _ => return kind == "speed",
        }
        self.set_vector("world.wind", 0.2 * speed);
        kind == "speed"
    }

    fn target(&mut self, track: &Path) {
        let (length, time) = (self.length, self.time);
        let centre = self.vector(length);
        let near = |this: &mut Self| {
            centre.iter().zip(this.vector(0.3 * length)).map(|(a, b)| a + b).collect::<Vec<f64>>()
        };
        match self.pick(&["still", "thrown", "orbit", "formula", "waypoints", "track"]) {
            "formula" => {
                let shapes = ["sin(3*T)", "abs(T % 2 - 1)", "floor(T)/4", "T^2/9", "0"];
                let axis = |at: &f64| {
                    format!(
                        "{at:?} + {:?}*({})",
                        0.2 * length,
                        self.pick(&shapes).replace('T', &format!("(t/{time:?})"))
                    )
                };
                let formula: Vec<String> = centre.iter().map(axis).collect();
                self.set("target.formula", formula);
            }
            "waypoints" => {
                let points: Vec<_> = (0..self.pick(&[1, 2, 5])).map(|_| near(self)).collect();
                self.set("target.waypoints", points);
                self.set("target.speed", 0.4 * length / time);
                self.set_one_of("target.repeat", &["stop", "loop", "bounce"]);
            }
            "track" => {
                let row = |row: u32| {
                    near(self)
                        .iter()
                        .fold(format!("{:?}", f64::from(row) * time), |line, cell| format!("{line},{cell:?}"))
                        + "\n"
                };
                std::fs::write(track, (0..8).map(row).collect::<String>()).unwrap();
                self.set("target.track", track);
            }
            form => {
                self.set("target.position", &centre);
                if form == "thrown" {
                    self.set_vector("target.velocity", 0.4 * length / time);
                    self.set_vector("target.acceleration", 0.1 * length / time / time);
                } else if form == "orbit" {
                    self.set("target.orbit.radius", 0.2 * length);
                    self.set_between("target.orbit.period", time, 8.0 * time);
                }
            }
        }
        if self.chance(0.4) {
            self.set_between("target.radius", 0.01 * length, 0.2 * length);
        }
    }

    fn predictor(&mut self) {
        let kind =
            self.pick(&["perfect", "perfect", "hold", "linear", "quadratic", "turn", "kalman", "formula"]);
        self.set("predictor.kind", kind);
        if kind == "formula" {
            self.set("predictor.formula", &["x + vx*t/2", "y + vy*t + ay*t^2/4", "z"][..self.dimensions]);
        }
        if self.chance(0.35) {
            self.set("sensor.rate", 20.0 / self.time);
            self.set("sensor.history", self.time);
            self.set_between("sensor.noise", 0.0, 0.005 * self.length);
            self.set_between("sensor.latency", 0.0, 0.2 * self.time);
            if kind == "kalman" && self.chance(0.5) {
                self.set_between("predictor.measurement_noise", 1e-6 * self.length, 0.01 * self.length);
            }
        }
    }

    fn scenery(&mut self) {
        if self.chance(0.3) {
            self.set_between("world.ground", -1.5 * self.length, -0.2 * self.length);
        }
        if self.chance(0.3) {
            let min = self.vector(0.7 * self.length);
            let max: Vec<f64> =
                min.iter().map(|low| low + self.length * self.pick(&[0.0, 0.05, 0.5, 100.0])).collect();
            writeln!(self.text, "world.obstacle = [{{ min = {min:?}, max = {max:?} }}]").unwrap();
        }
    }

    fn figure(&mut self, launches: u32) {
        let views: [&[&str]; 10] = [
            &["side"],
            &["side"],
            &["top"],
            &["3d"],
            &["3d"],
            &["search"],
            &["search"],
            &["top", "side"],
            &["3d", "timeline"],
            &["timeline", "error", "search"],
        ];
        let (view, width) = (self.pick(&views), self.pick(&[800, 800, 400, 320, 1200]));
        self.set("figure.view", view);
        self.set("figure.width", width);
        self.set_one_of("figure.theme", &["auto", "light", "dark"]);
        if self.chance(0.4) {
            self.set_one_of("figure.launch", &["worst", "worst", "worst", "all"]);
        }
        if self.chance(0.15) {
            self.set("figure.height", view.len() * if width < 800 { 2400 } else { 1200 });
        }
        if self.chance(0.2) {
            self.set("figure.pause", 0);
        }
        let layers: Vec<_> = ["angles", "velocity", "dots", "reach", "lead", "closeup"]
            .into_iter()
            .filter(|_| self.chance(0.15))
            .collect();
        self.set("figure.show", layers);
        if view.contains(&"side") && self.chance(0.2) {
            self.set("figure.x_range", [-0.1 * self.length, 0.6 * self.length]);
        }
        if (view.contains(&"side") || view.contains(&"3d")) && self.chance(0.3) {
            match self.pick(&[None, None, Some(0.3), Some(4.0), Some(200.0)]) {
                Some(factor) => self.set("figure.stretch", factor),
                None => self.set("figure.stretch", "fit"),
            }
        }
        if view.contains(&"timeline") && launches > 1 && self.chance(0.5) {
            let from = self.between(-0.5, 0.5) * self.time;
            self.set("figure.time_range", [from, from + self.time]);
        }
    }
}
