//! The scoreboard's numbers, baselines and causes.

use lobshot::{Scenario, Score};

fn rows(text: &str) -> Vec<Score> {
    Scenario::parse(text).unwrap().score().unwrap().rows
}

#[test]
fn numbers_match_a_closed_form() {
    let rows = rows(
        "weapon = { speed = 100, gravity = 0 }\ntarget = { position = [50, -30], velocity = [0, 10], radius = 5.1 }\n\
         predictor.kind = 'hold'\nfire = { count = 21, every = 0.4 }",
    );
    // Shot and target both go straight, so the miss is the distance from a point to a line.
    let heights = (0..21).map(|launch| -30.0 + 4.0 * f64::from(launch));
    let ranges: Vec<f64> = heights.clone().map(|y| y.hypot(50.0)).collect();
    let miss = |(y, range): (f64, &f64)| {
        let closing_x = -5000.0 / range;
        let closing_y = 10.0 - 100.0 * y / range;
        (50.0 * closing_y - y * closing_x).abs() / closing_x.hypot(closing_y)
    };
    let misses: Vec<f64> = heights.zip(&ranges).map(miss).collect();
    let mut sorted = misses.clone();
    sorted.sort_by(f64::total_cmp);
    let hits = misses.iter().filter(|&&miss| miss <= 5.1).count();
    let travel = ranges.iter().map(|range| 10.0 * range / 100.0).sum::<f64>() / 21.0;

    let [hold, perfect] = &rows[..] else { panic!("{rows:?}") };
    assert!(0 < hits && hits < 21);
    assert_eq!((hold.launches, hold.hits, hold.unsolved, hold.hit_rate), (21, hits, 0, hits as f64 / 21.0));
    assert_eq!(hold.worst_launch, misses.iter().position(|&miss| miss == sorted[20]).map(|at| at + 1));
    for (found, expected) in [
        (hold.median_miss, sorted[10]),
        (hold.p95_miss, sorted[19]),
        (hold.mean_lead_error, -travel),
        (hold.mean_prediction_error, travel),
        (perfect.p95_miss, 0.0),
        (perfect.mean_lead_error, 0.0),
    ] {
        assert!((found.unwrap() - expected).abs() < 1e-6, "{found:?}, not {expected}");
    }
}

#[test]
fn unsolved_and_blocked_launches_are_counted_apart() {
    // The range is 90, and the launches aim at 5, 15, … 115.
    let text = "weapon = { speed = 30, gravity = 10 }\ntarget = { position = [5, 0], velocity = [10, 0] }\n\
                predictor.kind = 'hold'\nfire = { count = 12, every = 1 }\nsolver.shots = 'optimal'\n\
                [[world.obstacle]]\nmin = [60, -999]\nmax = [60, 999]";
    let hold = rows(text).remove(0);
    assert_eq!((hold.launches, hold.unsolved, hold.blocked), (12, 3, 3));
    let none = rows(&text.replace("[5, 0]", "[500, 0]")).remove(0);
    assert_eq!((none.unsolved, none.hit_rate, none.median_miss, none.worst_launch), (12, 0.0, None, None));
}

#[test]
fn variants_share_baselines_unless_they_change_the_scene() {
    let rows = rows(
        "weapon = { speed = 100, gravity = 0 }\ntarget.position = [50, 0]\npredictor.kind = 'linear'\n\
         [[variant]]\nname = 'Slow'\nweapon.speed = 50\n[[variant]]\nname = 'A'\n[[variant]]\nname = 'B'\npredictor.kind = 'turn'",
    );
    let labels: Vec<_> =
        rows.iter().map(|row| (row.variant.as_deref(), &*row.predictor, row.baseline)).collect();
    assert_eq!(
        labels,
        [
            (Some("Slow"), "linear", false),
            (Some("Slow"), "hold", true),
            (Some("Slow"), "perfect", true),
            (Some("A"), "linear", false),
            (Some("B"), "turn", false),
            (None, "hold", true),
            (None, "perfect", true),
        ]
    );
}

#[test]
fn a_planted_cause_is_named() {
    const STRAIGHT: &str = "position = [300, -100], velocity = [0, 20]";
    const CIRCLE: &str = "position = [300, 0], orbit = { radius = 60, period = 2 }";
    // It knows the velocity, and takes the last sample for the present.
    const STALE: &str = "kind = 'formula', formula = ['x', 'y + 20*t']";
    const LINEAR: &str = "kind = 'linear'";
    for (weapon, target, sensor, predictor, cause) in [
        ("", STRAIGHT, "noise = 20, latency = 0.1", LINEAR, "; 100% without noise"),
        ("", STRAIGHT, "noise = 0.01, latency = 0.5", STALE, "0% hit; 100% without latency"),
        ("", STRAIGHT, "noise = 20, latency = 0.5", STALE, "; 100% without both noise and latency"),
        ("", CIRCLE, "noise = 0.1, latency = 0.1", LINEAR, "with a perfect sensor: the model is wrong"),
        (
            "spread = 30",
            STRAIGHT,
            "",
            LINEAR,
            "with a perfect predictor: the cause is range, obstacles, spread",
        ),
    ] {
        let text = |sensor: &str| {
            format!(
                "weapon = {{ speed = 300, gravity = 0, {weapon} }}\ntarget = {{ radius = 2, {target} }}\n\
                 sensor = {{ {sensor} }}\npredictor = {{ {predictor} }}\nfire.count = 30"
            )
        };
        let row = rows(&text(sensor)).remove(0);
        assert!(row.cause.as_ref().unwrap().contains(cause), "{row:?}");
        let flawless = if sensor.is_empty() { None } else { Some(rows(&text(""))[0].hit_rate) };
        assert_eq!(row.hit_rate_with_perfect_sensor, flawless);
    }
    let sure =
        rows("weapon = { speed = 300, gravity = 0 }\ntarget.position = [9, 0]\npredictor.kind = 'linear'");
    assert_eq!(sure[0].cause, None);
}

#[test]
fn one_thread_scores_as_many_do() {
    let scenario = Scenario::parse(
        "weapon = { speed = 600, gravity = 400, spread = 0.5 }\ntarget.formula = ['450 + 60*sin(t)', '0']\n\
         sensor = { noise = 2, latency = 0.1 }\npredictor.kind = 'linear'\nfire.count = 200",
    )
    .unwrap();
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| scenario.score()).unwrap()).unwrap()
    };
    assert_eq!(on(1), on(7));
}

#[test]
fn launches_after_a_track_ends_get_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("run.csv"), "t,x,y\n0,100,10\n4.5,100,0\n").unwrap();
    let path = folder.path().join("late.toml");
    let warnings = |count: u32| {
        let text = format!(
            "weapon = {{ speed = 100, gravity = 0 }}\ntarget.track = 'run.csv'\nfire = {{ count = {count}, every = 1 }}"
        );
        std::fs::write(&path, text).unwrap();
        lobshot::Scenario::load(&path).unwrap().score().unwrap().warnings
    };
    // Each shot takes a second, so the one fired at 4 s is the first that is late.
    assert!(warnings(4).is_empty());
    assert!(matches!(&warnings(7)[..], [only] if only.contains("ends at 4.50 s, too soon for 3 of 7")));
}
