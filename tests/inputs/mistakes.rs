//! Each snapshot shows bad input, and below it the message that it gets.

use lobshot::{Loader, Scenario};

use crate::{completed, gallery, load_files, refusal, snapshot};

#[test]
fn syntax() {
    snapshot(
        "syntax",
        &gallery(
            &[
                "title = “Curly”",
                "title = No quotes",
                "title = \"Unclosed",
                "[weapon]\nspeed = 600\ngravity = 9,81",
                "[weapon]\nspeed: 600\ngravity = 400 // down",
                "[weapon]\nspeed = 600 m/s\ngravity = .5",
                "[weapon]\nspeed = 2*300\ngravity =",
                "[weapon]\nspeed = 600\nspeed = 700\ngravity = 400",
                "[weapon]\nspeed = 600\nSpeed = 700\ngravity = 400",
                "[target]\nposition = (450, 0)\nvelocity = 100, 0\nacceleration = [0,5; 1]",
                "[target]\nposition = [450, −20]\nvelocity\u{a0}= [1, 0]",
                "[target]\nposition = [450 0]",
                "target = { position = (450, 0) }",
                "[target]\nposition = [450, 0\nvelocity = [1, 0]",
                "[target]\ntrack = \"data\\day1.csv\"",
                "[predictor]\nkind = linear",
                "[figure]\nview = [side, top]\nx_range = [.5, 10]",
                "[figure]\nrepeat = False",
                "[fire]\ncount = 2\n[fire]\nevery = 1",
                "[fire\ncount = 2",
                "```toml\ntitle = \"Pasted\"",
                "[target]\r\nposition = [450, 0,  # x, y\r\n\r\n[fire]\r\ncount = 2",
                "fire = { count = 2, count = 3 }",
                "fire = { count = 2 }\nfire.every = 1",
                "title = \"Up — (1, 2) // down\" twice",
                "title = \"Up — down",
                "title = \"Plain\"\n[figure]\nhide = [title] # — (1, 2)",
            ],
            refusal,
        ),
    );
}

#[test]
fn top_level() {
    snapshot(
        "top_level",
        &(gallery(
            &[
                "version = 2\nnovelty = true",
                "seed = -1\ntitle = [\"a\"]",
                "speed = 600",
                "[fire]\ncount = 2\ntitle = \"Too late\"",
                "[predicter]\nkind = \"linear\"",
                "predictor = \"linear\"",
                "[[target]]\nposition = [450, 0]",
            ],
            refusal,
        ) + &gallery(&["", "[gun]\nspeed = 600\n[target]\nposition = [1, 0]"], |text| {
            Scenario::parse(text).unwrap_err().to_string()
        })),
    );
}

#[test]
fn world() {
    snapshot(
        "world",
        &gallery(
            &[
                "[world]\nup = \"x\"\ngravity = 9.81",
                "[world]\nwind = [5, 0]",
                "[world]\nground = 10",
                "[[world.obstacle]]\nmin = [300, 0]\n[[world.obstacle]]\nmin = [300, 50]\nmax = [320, 0]",
                "[[obstacle]]\nmin = [300, 0]\nmax = [320, 50]",
            ],
            refusal,
        ),
    );
}

#[test]
fn weapon() {
    snapshot(
        "weapon",
        &gallery(
            &[
                "[weapon]",
                "[weapon]\nsped = 600\ng = 400",
                "[weapon]\nspeed = 600\ngravity = 400\nacceleration = [1, 0]\nradius = 0.1",
                "[weapon]\nspeed = 0\ngravity = -9.81\nspread = 120",
                "[weapon]\nspeed = nan\ngravity = [0, -9.81]",
                "[weapon]\nspeed = \"600 m/s\"\ngravity = \"9,81\"",
                "[weapon]\nvelocity = 600\ngravity = 400",
                "[weapon]\nspeed = 600\npitch = 45\ngravity = 400",
                "[weapon]\npitch = 90\ngravity = 400",
                "[weapon]\npitch = 45\ngravity = 0",
                "[weapon]\nkind = \"parabolic\"\nspeed = 600\nheight = 50",
                "[weapon]\nkind = \"parabola\"\nspeed = 600\ngravity = 400",
                "[weapon]\nspeed = 600\ngravity = 400\nheight = 50",
                "[weapon]\nspeed = 600\ngravity = 400\ndrag = 0.1",
                "[weapon]\nspeed = 600\ngravity = 400\ndrag = { linear = 0.1, quadratic = 0.1 }\ntick.rate = 60",
                "[weapon]\nspeed = 600\ngravity = 400\ntick = { keep = 1.5, order = [\"move\", \"move\"] }",
            ],
            refusal,
        ),
    );
}

#[test]
fn target() {
    snapshot(
        "target",
        &gallery(
            &[
                "[target]\nradius = -1",
                "[target]\nposition = 450",
                "[target]\nposition = { x = 450, y = 0 }",
                "[target]\nposition = [450,5, 0,5]",
                "[target]\nposition = [450, 0]\nvelocity = [1, 0, 0]",
                "[target]\nposition = [450, 0]\nspeed = 100",
                "[target]\nposition = [450, 0]\nformula = [\"t\", \"t\"]",
                "[target]\nposition = [450, 0]\norbit = { period = 0 }",
                "[target]\nwaypoints = [500, 0]\nrepeat = true",
                "[target]\nwaypoints = [[500, 0], [600, 0]]\nspeed = 50\nvelocity = [1, 0]",
                "[target]\ntrack = 5",
            ],
            refusal,
        ),
    );
}

#[test]
fn formulas() {
    snapshot(
        "formulas",
        &gallery(
            &[
                "[target]\nformula = \"450 + t\"",
                "[target]\nformula = [\"450 + 2t\", \"t**2\"]",
                "[target]\nformula = [\"450 + sine(t)\", \"time\"]",
                "[target]\nformula = [\"(450 + t\", \"450 + t)\"]",
                "[target]\nformula = [\"min(t)\", \"sin t\"]",
                "[target]\nformula = [\"\", \"1.2.3\"]",
                "[target]\nformula = [\"x = 450\", \"Math.sin(t)\"]",
                "[target]\nformula = [\"pow(t, 2)\", \"log(t + 1)\"]",
                "[target]\nformula = [\"450\", \"1/t\"]",
                "[fire]\nstart = \"2*t\"\nevery = \"1/0\"",
            ],
            refusal,
        ),
    );
}

#[test]
fn sensor_and_predictor() {
    snapshot(
        "sensor_and_predictor",
        &gallery(
            &[
                "[sensor]\nrate = 0\nnoise = -1\ndelay = 0.1",
                "[predictor]\nkind = \"linaer\"\nwindow = 1",
                "[predictor]\ntype = \"linear\"",
                "[predictor]\nkind = \"neural\"",
                "[predictor]\nkind = \"linear\"\nwindow = 1",
                "[sensor]\n[predictor]\nkind = \"linear\"\nprocess_noise = 1",
                "[predictor]\nkind = \"kalman\"\nmodel = \"turn\"",
                "[predictor]\nformula = [\"x\", \"y\"]",
                "[predictor]\nkind = \"formula\"",
                "[predictor]\nkind = \"formula\"\nformula = [\"x + v*t\", \"y\"]",
                "[predictor]\nkind = \"command\"\ncommand = \"python3 mine.py\"",
                "[predictor]\nkind = \"command\"\ncommand = [\"python3\", \"mine.py\"]",
            ],
            refusal,
        ),
    );
}

#[test]
fn solver_and_fire() {
    snapshot(
        "solver_and_fire",
        &gallery(
            &[
                "[solver]\nstep = 0.1\niterations = 2",
                "[solver]\nmethod = \"iterate\"\niterations = 1.5\nshots = \"all\"\nmax_time = 3",
                "[solver]\nshots = []",
                "[solver]\nshots = \"both\"",
                "[weapon]\nspeed = 600\ngravity = 0\n[solver]\nshots = [\"lob\"]",
                "[weapon]\npitch = 45\ngravity = 400\n[solver]\nmethod = \"heading\"",
                "[weapon]\nflight_time = 2\ngravity = 400\n[solver]\nmax_time = 1",
                "[fire]\ncount = 0\nevery = -1",
            ],
            refusal,
        ),
    );
}

#[test]
fn figure() {
    snapshot(
        "figure",
        &gallery(
            &[
                "[figure]\nwidth = 10\nheight = \"450px\"",
                "[figure]\nview = [\"side\", \"side\"]\ntheme = \"night\"",
                "[figure]\ncamera = { azimuth = 30 }",
                "[figure]\nview = \"timeline\"\nx_range = [0, 100]",
                "[figure]\ny_range = [100, 0]\nplayback = 0\nrepeat = 1",
                "[figure]\nbackground = \"red; fill: url(x)\"\ncolors.shot = \"red\"",
                "[figure]\nlaunch = 2",
                "[figure]\nlaunch = \"best\"",
                "[figure]\nshow = [\"grid\"]\nhide = [\"grid\"]",
                "[figure]\nhide = [\"trail\"]",
            ],
            refusal,
        ),
    );
}

#[test]
fn variants() {
    snapshot(
        "variants",
        &gallery(
            &[
                "[[variant]]\npredictor.kind = \"hold\"",
                "[[variant]]\nname = \"A\"\n[[variant]]\nname = \"A\"",
                "[[variant]]\nname = \"A\"\nspeed = 700\nfigure.width = 400\nseed = 1",
                "[[variant]]\nname = \"A\"\n[[variant]]\nname = \"B\"\nweapon.speed = -1",
                "[[variant]]\nname = \"A\"\nsolver.step = 0.1",
                "[[variant]]\nname = \"A\"\ntarget.position = [1, 2, 3]\n[[variant]]\nname = \"B\"",
                "[fire]\ncount = 0\n[[variant]]\nname = \"A\"\n[[variant]]\nname = \"B\"",
                "[solver]\nstep = 0.1\n[[variant]]\nname = \"A\"\n[[variant]]\nname = \"B\"",
            ],
            refusal,
        ),
    );
}

#[test]
fn flags() {
    snapshot(
        "flags",
        &gallery(
            &[
                "--set weapon.speed",
                "--set speed=700",
                "--set weapon.sped=700",
                "--set weapon.speed=fast",
                "--set weapon.speed.max=1",
                "--set weapon.gravity=9,81",
                "--set target.position=450,0",
                "--set figure.hide=[grid",
                "--set solver.step=0.1",
                "[fire]\ncount = 0\n--set weapon.speed=-1\n--set predictor.kind=linaer",
            ],
            refusal,
        ),
    );
}

#[test]
fn only_the_first_twenty_are_shown() {
    let message = refusal(&(0..100).map(|n| format!("key{n} = 1\n")).collect::<String>());
    assert_eq!(message.matches("unknown key").count(), 20);
    assert!(message.ends_with("only the first 20 mistakes are shown"), "{message}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let is_steering = |c: char| (c.is_control() && c != '\n') || ('\u{202a}'..='\u{202e}').contains(&c);
    for c in ['\u{1b}', '\u{7}', '\u{8}', '\r', '\u{7f}', '\u{85}', '\u{9b}', '\u{202e}'] {
        let mut messages = Vec::new();
        for odd in [format!("a{c}[2Jb"), format!("a\\u{:04x}[2Jb", u32::from(c))] {
            messages.extend([
                refusal(&format!("\"{odd}\" = 1")),
                refusal(&format!("predictor.kind = \"{odd}\"")),
                refusal(&format!("fire.count = 0 # {odd}")),
                refusal(&format!("fire.start = \"1 {}\"", &odd[1..])),
                refusal(&format!("target.track = \"{odd}\"")),
                refusal(&format!("--set {odd}={odd}")),
                Scenario::load(&odd).unwrap_err().to_string(),
                load_files(
                    completed("target.track = 'a'").as_bytes(),
                    "a",
                    format!("t,x,y\n0,1,{odd}").as_bytes(),
                )
                .unwrap_err(),
            ]);
        }
        let named = completed(&format!("[[variant]]\nname = \"a\\u{:04x}b\"", u32::from(c)));
        messages.extend(Loader::new().parse(&named).unwrap().solve().unwrap().shots.remove(0).variant);
        for message in messages {
            assert!(!message.contains(is_steering), "{message:?}");
        }
    }
}

#[test]
fn a_word_in_another_script_gets_the_choices_and_no_guess() {
    for word in ["ｑｕａｄｒａｔｉｃ", "二次の予測モデル"] {
        let message = refusal(&format!("predictor.kind = \"{word}\""));
        assert!(message.contains("\"quadratic\"") && !message.contains("did you mean"), "{message}");
    }
}
