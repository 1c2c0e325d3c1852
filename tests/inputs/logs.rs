//! Logs of shots: their columns, their units and their clock.

use lobshot::{Results, Scenario};

use crate::{gallery, snapshot};

fn load(tables: &str, track: &str, log: &str) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    let scenario = format!("solver.method = 'log'\nweapon.gravity = 10\n{tables}");
    for (name, text) in [("scenario.toml", scenario.as_str()), ("run.csv", track), ("shots.csv", log)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    Scenario::load(folder.path().join("scenario.toml"))
        .map_err(|error| error.to_string().replace(&prefix, ""))
}

const TRACK: &str = "t,x,y,z\n0,100,0,0\n60,100,0,60";
const PLAIN: &str = "weapon.speed = 50\ntarget.track = 'run.csv'\nsolver.log = 'shots.csv'";
/// The time, the pitch and the yaw of each shot.
const SHOTS: [[f64; 3]; 3] = [[1.0, 15.0, 10.0], [2.5, 20.0, -30.0], [2.5, 45.0, 170.0]];

fn with_keys(track: &str, log: &str) -> String {
    format!(
        "weapon.speed = 50\ntarget.track = {{ file = 'run.csv', {track} }}\nsolver.log = {{ file = 'shots.csv', {log} }}"
    )
}

fn log(header: &str, row: impl Fn([f64; 3]) -> String) -> String {
    format!("{header}\n{}", SHOTS.map(row).join("\n"))
}

#[track_caller]
fn assert_shots(tables: &str, track: &str, log: &str) -> Results {
    let results = load(tables, track, log).unwrap_or_else(|error| panic!("{log}\n{error}")).solve().unwrap();
    let fired: Vec<f64> =
        results.shots.iter().flat_map(|shot| [shot.fired_at, shot.pitch_deg, shot.yaw_deg]).collect();
    let is_same = fired.len() == 9
        && fired.iter().zip(SHOTS.as_flattened()).all(|(got, wanted)| (got - wanted).abs() < 1e-9);
    assert!(is_same, "{tables}\n{log}\n{fired:?}");
    results
}

#[test]
fn columns_are_found_by_name_or_by_order() {
    let plain = |[t, pitch, yaw]: [f64; 3]| format!("{t},{pitch},{yaw}");
    let logs = [
        log("t,pitch,yaw", plain),
        log("", plain),
        log("Shots\nTime (s),Elevation (°),Azimuth (°)", plain),
        log("yawDeg;pitch_error;aim_pitch;target_speed;time_ms", |[t, pitch, yaw]| {
            format!("{yaw};9;{pitch};3;{}", 1000.0 * t)
        }),
        log("t,pitch (rad),yaw_rad", |[t, pitch, yaw]| plain([t, pitch.to_radians(), yaw.to_radians()])),
    ];
    for log in logs {
        let results = assert_shots(PLAIN, TRACK, &log);
        assert!(results.warnings.is_empty() && results.shots.iter().all(|shot| shot.speed == 50.0));
    }
}

#[test]
fn keys_bring_another_games_angles_to_ours() {
    let log = log("when,gun,down,compass,v", |[t, pitch, yaw]| {
        format!("{t},2,9,9,9\n{t},1,{},{},{}", -pitch, 90.0 - yaw, 30.0 + t)
    });
    let keys = "time = 'when', pitch = 'down', yaw = 4, speed = 'v', where = { gun = 1 }, scale = -1, offset = [0, 90]";
    let results = assert_shots(&with_keys("", keys), TRACK, &log);
    assert_eq!(results.shots.iter().map(|shot| shot.speed).collect::<Vec<_>>(), [31.0, 32.5, 32.5]);
}

#[test]
fn a_log_is_on_the_tracks_own_clock() {
    let timed = |header: &str, time: &dyn Fn(f64) -> String| {
        log(&format!("{header},pitch,yaw"), |[t, pitch, yaw]| format!("{},{pitch},{yaw}", time(t)))
    };
    let track =
        |header: &str, first: &str, last: &str| format!("{header},x,y,z\n{first},100,0,0\n{last},100,0,60");
    let nanoseconds = |t: f64| (1_700_000_000_000_000_001 + (t * 1e9) as u64).to_string();
    let quiet = [
        (with_keys("", "start = -1"), track("t_ms", "5000", "65000"), timed("t", &|t| (1.0 + t).to_string())),
        (PLAIN.into(), track("t", "5000", "5060"), timed("t", &|t| (5000.0 + t).to_string())),
        (
            with_keys("from = 10", ""),
            track("t", "5000", "5060"),
            timed("t", &|t| (5010.0 + t).to_string()).replace("yaw\n", "yaw\n5003,1,1\n"),
        ),
        (PLAIN.into(), track("t_ns", &nanoseconds(0.0), &nanoseconds(60.0)), timed("t", &nanoseconds)),
        (PLAIN.into(), track("t_ms", "7000", "67000"), timed("t_s", &|t| (7.0 + t).to_string())),
        (
            with_keys("rate = 20", ""),
            track("frame", "1200", "2400"),
            timed("frame", &|t| (1200.0 + 20.0 * t).to_string()),
        ),
        (
            PLAIN.into(),
            track("time", "2024-05-01T10:00:00Z", "2024-05-01T10:01:00Z"),
            timed("time", &|t| format!("2024-05-01T12:00:0{t}+02:00")),
        ),
        (
            with_keys("", "from = 0.5, to = 3"),
            TRACK.into(),
            timed("t", &|t| t.to_string()).replace("yaw\n", "yaw\n0,1,1\n") + "\n9,1,1",
        ),
        (
            PLAIN.replace("track = 'run.csv'", "position = [100, 0, 0]"),
            String::new(),
            timed("t", &|t| t.to_string()),
        ),
    ];
    for (tables, track, log) in quiet {
        assert_eq!(assert_shots(&tables, &track, &log).warnings, [""; 0], "{log}");
    }
    let in_seconds = timed("t", &|t| t.to_string());
    assert!(
        assert_shots(PLAIN, &track("t_ms", "0", "60000"), &in_seconds).warnings[0]
            .contains("read as seconds")
    );
    assert!(
        assert_shots(PLAIN, TRACK, &(in_seconds + "\n61,1,1")).warnings[0].starts_with("1 of the 4 shots")
    );
}

#[test]
fn mistakes() {
    let cases = [
        "|t,yaw\n1,2",
        "|t,pitch\n1,2",
        "|t,pitch,yaw\n2,1,1\n1,1,1",
        "|t,pitch,yaw\n100,1,1",
        "|t,pitch,yaw\n1,1,1\n2,,1",
        "|t,pitch,yaw,speed\n1,1,1,0",
        "|1,2,3,4,5",
        "fire.count = 3|1,2,3",
        "weapon.spread = 1|1,2,3",
        "sensor.noise = 1|1,2,3",
        "solver.command = ['aim']|1,2,3",
    ];
    let message = |case: &str| {
        let (tables, log) = case.split_once('|').unwrap();
        load(&format!("{PLAIN}\n{tables}"), TRACK, log).expect_err(case)
    };
    snapshot("logs", &gallery(&cases, message));
    let flat = PLAIN.replace("track = 'run.csv'", "position = [100, 0]");
    assert!(load(&flat, "", "1,2,3").unwrap_err().contains("leaves the plane"));
    assert!(
        load(&flat.replace("speed = 50", "flight_time = 1"), "", "1,2").unwrap_err().contains("has no speed")
    );
    assert!(load(&flat, "", &"1,2\n".repeat(100_001)).unwrap_err().contains("limit of 100,000 shots"));
}

#[test]
fn a_stretch_is_kept_from_a_log_of_at_most_a_million_rows() {
    let tables =
        "weapon.speed = 50\ntarget.position = [100, 0]\nsolver.log = { file = 'shots.csv', to = 0.5 }";
    let log = |rows: usize| format!("0,2\n{}", "1,2\n".repeat(rows - 1));
    assert_eq!(load(tables, "", &log(1_000_000)).unwrap().solve().unwrap().shots.len(), 1);
    let message = load(tables, "", &log(1_000_002)).unwrap_err();
    assert!(
        message.contains("limit of 1,000,000 rows") && message.contains("shots.csv:1000001"),
        "{message}"
    );
}
