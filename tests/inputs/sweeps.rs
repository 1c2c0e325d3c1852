//! `[params]` and `[sweep]`: which values reach which keys, and what is refused.

use lobshot::{Loader, Scenario, Shot};

use crate::{completed, gallery, refusal, shots, snapshot};

fn solved(loader: Loader, fragment: &str) -> Vec<Shot> {
    let text = completed(&format!("solver.shots = 'optimal'\n{fragment}"));
    loader.parse(&text).unwrap_or_else(|error| panic!("{error}")).solve().unwrap().shots
}

fn speeds(loader: Loader, fragment: &str) -> Vec<f64> {
    solved(loader, fragment).iter().map(|shot| (shot.speed * 1e6).round() / 1e6).collect()
}

#[test]
fn results_come_by_variant_then_point_then_launch_with_the_first_sweep_slowest() {
    let fragment = "fire.count = 2\nvariant = [{ name = 'A' }, { name = 'B' }]
        sweep = [{ key = 'weapon.speed', values = [700, 600] }, { key = 'target.position.x', from = 100, to = 300, steps = 3 }]";
    let mut shots = solved(Loader::new(), fragment).into_iter();
    for name in ["A", "B"] {
        for speed in [700.0, 600.0] {
            for (x, time) in [100.0, 200.0, 300.0].into_iter().flat_map(|x| [(x, 0.0), (x, 0.5)]) {
                let shot = shots.next().unwrap();
                let point = shot.sweep.unwrap();
                assert_eq!((shot.variant.as_deref(), shot.fired_at), (Some(name), time));
                assert_eq!(
                    [point.number("weapon.speed"), point.number("target.position.x")],
                    [Some(speed), Some(x)]
                );
                let pitch = (400.0 * x / (speed * speed)).asin().to_degrees() / 2.0;
                assert!((shot.pitch_deg - pitch).abs() < 1e-7);
            }
        }
    }
    assert!(shots.next().is_none());
}

#[test]
fn a_sweep_wins_over_the_variant_and_set_and_a_flag_replaces_the_files() {
    let file =
        "sweep = { key = 'weapon.speed', values = [500] }\nvariant = { name = 'A', weapon.speed = 800 }";
    assert_eq!(speeds(Loader::new().set("weapon.speed=900"), file), [500.0]);
    assert_eq!(speeds(Loader::new().sweep("weapon.speed=700:600:3"), file), [700.0, 650.0, 600.0]);
    assert_eq!(speeds(Loader::new().sweep("weapon.gravity=1,2"), file), [800.0, 800.0]);
    assert_eq!(speeds(Loader::new().set("sweep=[]"), file), [800.0]);
}

#[test]
fn a_range_has_eleven_tidy_points_by_default() {
    let shots = solved(Loader::new(), "sweep = { key = 'fire.start', from = 0, to = 1 }");
    let times: Vec<f64> = shots.iter().map(|shot| shot.fired_at).collect();
    assert_eq!(times, [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]);
}

#[test]
fn each_point_gives_what_writing_its_value_does() {
    let base = "world.obstacle = [{ min = [1, -9], max = [2, -8] }, { min = [200, 0], max = [201, 1] }]
        weapon = { speed = 600, gravity = 400, spread = 1 }\ntarget = { position = [450, 0], velocity = [40, 0] }";
    let wall = "[{ min = [1, -9], max = [2, -8] }, { min = [200, 0], max = [201, 90] }]";
    for (key, value, assignment) in [
        ("predictor.kind", "'hold'", "predictor.kind=hold"),
        ("weapon.drag", "{ linear = 0.1 }", "weapon.drag.linear=0.1"),
        ("weapon.drag.quadratic", "1e-4", "weapon.drag.quadratic=1e-4"),
        ("weapon.position.y", "30", "weapon.position=[0, 30]"),
        ("Target.Velocity", "[0, 9]", "target.velocity=[0, 9]"),
        ("weapon.pitch", "'180/6'", "weapon.pitch=30"),
        ("seed", "7", "seed=7"),
        ("world.obstacle.2.max.y", "90", &format!("world.obstacle={wall}")),
    ] {
        let results = |loader: Loader, text: &str| {
            let mut results: serde_json::Value = serde_json::from_str(&shots(loader.parse(text))).unwrap();
            results["shots"].as_array_mut().unwrap().iter_mut().for_each(|shot| drop(shot["sweep"].take()));
            results["shots"].take()
        };
        let swept =
            results(Loader::new(), &format!("{base}\nsweep = {{ key = '{key}', values = [{value}] }}"));
        assert_eq!(swept, results(Loader::new().set(assignment), base), "{key}");
        assert_ne!(swept, results(Loader::new(), base), "{key}");
    }
}

#[test]
fn params_reach_numbers_formulas_and_each_other() {
    let fragment = "params = { v = 300, far = 'v + 100' }\nweapon = { speed = '2*v', gravity = 400 }\n\
        target.formula = ['far + 0*t', 0]\nvariant = [{ name = 'A' }, { name = 'B', params.v = 350 }]";
    assert_eq!(speeds(Loader::new(), fragment), [600.0, 700.0]);
    let shots = solved(Loader::new().sweep("params.v=400,500"), fragment);
    assert_eq!(shots.iter().map(|shot| shot.aim_point[0]).collect::<Vec<_>>(), [500.0, 600.0, 500.0, 600.0]);
}

#[test]
fn a_failure_in_a_run_names_its_point() {
    let text = completed(
        "params.n = 1\ntarget.formula = ['450 + sqrt(n - t)', 0]\nsweep = { key = 'params.n', values = [99, 0.1] }",
    );
    let message = Scenario::parse(&text).unwrap().solve().unwrap_err().to_string();
    assert!(message.contains("params.n = 0.1"), "{message}");
}

#[test]
fn mistakes() {
    let cases = [
        "[sweep]\nkey = 'weapon.sped'\nvalues = [1]",
        "[sweep]\nkey = 'weapon.speed'\nvalues = [600, -1]",
        "[sweep]\nkey = 'weapon.speed'",
        "[sweep]\nkey = 'weapon.speed'\nfrom = 1\nto = 1",
        "[sweep]\nkey = 'weapon.speed'\nvalues = [1]\nsteps = 3",
        "[sweep]\nkey = 'weapon.speed'\nfrom = 1\nto = 2\nsteps = 10_001",
        "[sweep]\nkey = 'target.position.z'\nvalues = [1]",
        "[sweep]\nkey = 'figure.width'\nvalues = [400]",
        "[sweep]\nkey = 'extends'\nvalues = ['a.toml']",
        "[sweep]\nkey = 'fire.count'\nfrom = 1\nto = 2\nsteps = 3",
        "[sweep]\nkey = 'params.v'\nvalues = [1]",
        "--sweep weapon.speed=500:600:101\n--sweep weapon.gravity=1:2:100",
        "--sweep weapon.speed=1,2\n--sweep weapon.speed=3,4",
        "--sweep weapon.speed",
        "params.t = 1",
        "solver.method = 'given'",
        "solver = { method = 'given', pitch = 30, yaw = 20 }",
        "solver = { method = 'given', pitch = 30 }\npredictor.kind = 'linear'",
        "solver = { method = 'given', pitch = 30 }\nfigure.view = 'search'",
        "figure.view = 'sweep'",
        "figure.layout = 'animate'",
        "figure = { layout = 'animate', show = 'angles' }\n--sweep weapon.speed=500:600:3",
        "figure = { layout = 'animate', view = ['side', 'timeline'] }\n--sweep weapon.speed=500:600:3",
        "figure.plot = 'pitch_error_deg'\n--sweep weapon.speed=500:600:3",
    ];
    snapshot("sweeps", &gallery(&cases, refusal));
}
