//! The `command` predictor: how it is run, what it is asked, and what it may answer.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::folder::{Folder, Running, wait_until};
use crate::support::json::Fields;
use crate::support::vector::{Vector, vector};
use crate::support::{LEVEL, assert_near};

/// Defines `answer`, which prints a position for each of the times in `$request`. Its argument is the
/// position as an awk expression of `t`.
pub const ANSWER: &str = r#"
export LC_ALL=C
answer() {
    positions=$(printf '%s\n' "$request" | sed 's/.*"times" *: *\[//; s/\].*//' | tr , '\n' |
        awk -v CONVFMT=%.17g "{ t = \$1 + 0; printf \"%s[%s]\", (NR > 1 ? \",\" : \"\"), $1 }")
    printf '{"positions": [%s]}\n' "$positions"
}
"#;

/// Logs each process's requests to a file of its own, and believes that the target leaves [30, 40] along
/// +x at 10 u/s.
const LOGGING: &str = r#"
echo $$ >>starts
printf '%s\n' "$@" >arguments
echo 'a note for people' >&2
while read -r request; do
    printf '%s\n' "$request" >>"requests-$$"
    answer '(30 + 10 * t) ",40"'
done
echo $$ >>ends
"#;

const SCENE: &str = "
weapon = { flight_time = 2, gravity = 10 }
target = { position = [100, 0], velocity = [2, 1], acceleration = [0, 4] }
fire = { start = 3, count = 3, every = 0.5 }
";

const LAUNCH_TIMES: [f64; 3] = [3.0, 3.5, 4.0];

fn target_at(t: f64) -> Vector {
    vector(100.0 + 2.0 * t, t + 2.0 * t * t, 0.0)
}

/// Holds `in/a.toml`, whose predictor is this script.
fn folder(script: &str, tables: &str) -> Folder {
    let predictor = "predictor = { kind = 'command', command = ['sh', 'mine.sh', 'two words', '$HOME *'] }";
    Folder::with(&[
        ("in/a.toml", &format!("{predictor}\n{tables}")),
        ("in/mine.sh", &format!("{ANSWER}{script}")),
    ])
}

/// The requests that each process got. Each is one line of JSON.
fn requests_by_process(folder: &Folder) -> Vec<Vec<Value>> {
    let requests = |process: &str| {
        let log = folder.read(&format!("in/requests-{process}"));
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    folder.read("in/starts").lines().map(requests).collect()
}

fn launch_times(requests: &[Value]) -> Vec<f64> {
    requests.iter().map(|request| request.number("now")).collect()
}

#[test]
fn it_runs_only_with_allow_exec() {
    for command in ["solve", "score", "render"] {
        let folder = folder(LOGGING, SCENE);
        folder.run(&format!("{command} in/a.toml")).refuses();
        assert!(!folder.has("in/starts"));
        folder.run(&format!("{command} in/a.toml --allow-exec")).exits(0);
        assert!(folder.has("in/starts"));
    }
}

#[test]
fn it_runs_in_the_scenarios_folder_with_no_shell_until_its_stdin_ends() {
    let folder = folder(LOGGING, SCENE);
    folder.run("solve in/a.toml --allow-exec").exits(0);
    assert_eq!(folder.read("in/arguments"), "two words\n$HOME *\n");
    assert_eq!(folder.read("in/ends"), folder.read("in/starts"));
}

#[test]
fn each_variant_starts_one_process_and_asks_about_its_launches_in_order() {
    let variants = "variant = [{ name = 'a' }, { name = 'b', weapon.gravity = 5 }]";
    let folder = folder(LOGGING, &format!("{SCENE}{variants}"));
    folder.run("solve in/a.toml --allow-exec --set fire.count=12").exits(0);
    let processes = requests_by_process(&folder);
    assert_eq!(processes.len(), 2);
    let expected: Vec<f64> = (0..12).map(|launch| 3.0 + 0.5 * f64::from(launch)).collect();
    for requests in processes {
        assert_eq!(launch_times(&requests), expected);
    }
}

#[test]
fn each_run_of_a_score_has_a_process_of_its_own() {
    let folder = folder(LOGGING, &format!("{SCENE}sensor = {{ noise = 1, latency = 0.1 }}"));
    folder.run("score in/a.toml --allow-exec").exits(0);
    let processes = requests_by_process(&folder);
    assert!(!processes.is_empty());
    for requests in processes {
        assert_eq!(launch_times(&requests), LAUNCH_TIMES);
    }
}

#[test]
fn without_a_sensor_a_request_has_the_true_state_and_two_seconds_of_exact_samples() {
    let folder = folder(LOGGING, SCENE);
    folder.run("solve in/a.toml --allow-exec").exits(0);
    let requests = requests_by_process(&folder).remove(0);
    assert_eq!(launch_times(&requests), LAUNCH_TIMES);
    for request in requests {
        let now = request.number("now");
        let state = &request["state"];
        state.vector("position", 2).assert_near(target_at(now), 1e-9);
        state.vector("velocity", 2).assert_near(vector(2.0, 1.0 + 4.0 * now, 0.0), 1e-9);
        state.vector("acceleration", 2).assert_near(vector(0.0, 4.0, 0.0), 1e-9);

        assert_eq!(request.list("observations").len(), 61);
        for (observation, index) in request.list("observations").iter().zip(0..) {
            let t = now - 2.0 + f64::from(index) / 30.0;
            assert_near(observation.number("t"), t, 1e-9);
            observation.vector("position", 2).assert_near(target_at(t), 1e-9);
        }

        let times: Vec<f64> = request.list("times").iter().map(|time| time.as_f64().unwrap()).collect();
        assert_eq!(times[0], 0.0);
        assert!(times.is_sorted_by(|a, b| a < b));
        assert!(times[times.len() - 1] >= 2.0, "they must reach the flight time");
    }
}

#[test]
fn with_a_sensor_a_request_has_only_the_samples_that_have_arrived() {
    let folder = folder(LOGGING, &format!("{SCENE}sensor = {{ rate = 10, latency = 0.25, history = 1 }}"));
    folder.run("solve in/a.toml --allow-exec").exits(0);
    let request = &requests_by_process(&folder)[0][0];
    request.assert_null("state");
    assert_eq!(request.list("observations").len(), 11);
    for (observation, tenths) in request.list("observations").iter().zip(17..) {
        let t = f64::from(tenths) / 10.0;
        assert_near(observation.number("t"), t, 1e-9);
        observation.vector("position", 2).assert_near(target_at(t), 1e-9);
    }
}

#[test]
fn the_answer_is_the_path_that_is_aimed_at() {
    let results = folder(LOGGING, SCENE).run("solve in/a.toml --allow-exec --json").exits(0).json();
    assert_eq!(results.list("shots").len(), 3);
    for shot in results.list("shots") {
        shot.vector("aim_point", 2).assert_near(vector(50.0, 40.0, 0.0), 1e-3);
    }
}

#[test]
fn in_three_dimensions_vectors_have_three_components() {
    let script = LOGGING.replace(",40", ",40,7");
    let folder = folder(&script, "weapon = { flight_time = 2, gravity = 10 }\ntarget.position = [1, 2, 3]");
    let results = folder.run("solve in/a.toml --allow-exec --json").exits(0).json();
    results["shots"][0].vector("aim_point", 3).assert_near(vector(50.0, 40.0, 7.0), 1e-3);
    let request = &requests_by_process(&folder)[0][0];
    assert_eq!(request["state"].vector("position", 3), vector(1.0, 2.0, 3.0));
    assert_eq!(request["observations"][0].vector("position", 3), vector(1.0, 2.0, 3.0));
}

#[test]
fn a_crash_or_a_bad_answer_is_an_error_with_the_end_of_its_stderr() {
    for fault in
        ["exit 3", "echo hello", "answer '\"NaN,0\"'", "answer '\"1,2,3\"'", "echo '{\"positions\": []}'"]
    {
        let script = format!("read -r request; echo 'a note for people' >&2; {fault}; cat >/dev/null");
        let message = folder(&script, LEVEL).run("solve in/a.toml --allow-exec").refuses().stderr();
        assert!(message.contains("a note for people"), "{fault}: {message}");
    }
}

fn shell_succeeds(script: &str) -> bool {
    Command::new("sh").args(["-c", script]).output().unwrap().status.success()
}

#[test]
fn one_that_lingers_after_its_stdin_ends_is_killed() {
    let script = "echo $$ >pid; while read -r request; do answer '\"125,0\"'; done; exec sleep 100";
    let folder = folder(script, LEVEL);
    folder.run("solve in/a.toml --allow-exec").exits(0);
    assert!(!shell_succeeds(&format!("kill -0 {}", folder.read("in/pid"))));
}

#[test]
fn a_signal_exits_with_130_and_leaves_the_output_and_no_process() {
    for signal in ["TERM", "INT", "HUP"] {
        // Under `nohup`, or in a script's background, children inherit a signal as ignored.
        if signal != "TERM" && shell_succeeds(&format!("kill -{signal} $$")) {
            // Unlike `eprintln!`, this is seen when the test passes.
            let notice = format!("SIG{signal} is ignored where the tests run, so it is not sent\n");
            std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
            continue;
        }
        let folder = folder("echo $$ >pid.new; mv pid.new pid; exec sleep 100", LEVEL);
        folder.write("a.svg", "earlier");
        let mut command = folder.command("render in/a.toml -o a.svg --allow-exec");
        let mut lobshot = Running(command.stderr(Stdio::null()).spawn().unwrap());
        wait_until("the script starts", || folder.has("in/pid"));
        assert!(shell_succeeds(&format!("kill -{signal} {}", lobshot.0.id())));
        assert_eq!(lobshot.0.wait().unwrap().code(), Some(130), "{signal}");
        assert!(!shell_succeeds(&format!("kill -0 {}", folder.read("in/pid"))));
        assert_eq!(folder.names(), ["a.svg", "in"]);
        assert_eq!(folder.read("a.svg"), "earlier");
    }
}
