//! Commands that work, and commands that fail in each way.

use std::fs;
use std::process::Command;
use std::time::Duration;

use lobshot::{Loader, Results};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::knowledge;

/// Starts a grandchild, and defines `answer`, which gives its argument for each of the request's times.
const PRELUDE: &str = r#"
sleep 300 >/dev/null 2>&1 </dev/null &
echo $$ $! >>pids
i=0; while [ $i -lt 50 ]; do i=$((i + 1)); echo "note $i" >&2; done
answer() {
    times=${request##*\"times\":[}
    printf '{"positions": [%s]}' "$(echo "${times%%]*}" | sed "s/[^,][^,]*/$1/g")"
}
"#;

const SCENE: &str = "target = { position = [450, 0], velocity = [10, 0] }\nfire.count = 3\n";

fn run(script: &str, tables: &str) -> (Result<Results, String>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(
        "predictor = {{ kind = 'command', command = ['sh', 'mine.sh'] }}\nweapon = {{ speed = 600, gravity = 0 }}\n{SCENE}{tables}"
    );
    fs::write(folder.path().join("mine.sh"), format!("{PRELUDE}{script}")).unwrap();
    fs::write(folder.path().join("case.toml"), text).unwrap();
    let results = Loader::new().allow_exec(true).load(folder.path().join("case.toml")).unwrap().solve();
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    assert_eq!(pids.lines().count(), 1, "it is started once");
    pids.split_whitespace().for_each(assert_ends);
    (results.map_err(|error| error.to_string()), folder)
}

fn assert_ends(pid: &str) {
    // A killed grandchild is a zombie until the system's first process collects it.
    let is_zombie = || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
    let exists =
        || Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap().status.success();
    for _ in 0..500 {
        if is_zombie() || !exists() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("process {pid} was left behind");
}

/// The first launch is answered well, and the second with `fault`.
fn assert_fault(fault: &str, says: &str) {
    let script =
        format!("read -r request; answer '[450, 0]'; echo\nread -r request\n{fault}\ncat >/dev/null");
    let message = run(&script, "").0.expect_err(fault);
    for part in [says, "launch 2 (t = 0.5 s)", "case.toml:1:", "note 50"] {
        assert!(message.contains(part), "{fault}: no `{part}` in\n{message}");
    }
    assert!(!message.contains("note 30") && !message.contains('\x1b'), "{message}");
}

#[test]
fn requests_follow_the_protocol_and_answers_are_aimed_at() {
    for sensor in ["", "sensor = { noise = 2, latency = 0.1 }"] {
        let script =
            r#"while read -r request; do echo "$request" >>requests; answer '[300, 400]'; echo; done"#;
        let (results, folder) = run(script, sensor);
        let shots = results.unwrap().shots;
        assert_eq!(shots.len(), 3);
        assert!(shots.iter().all(|shot| (shot.flight_time - 500.0 / 600.0).abs() < 1e-9));

        let requests = fs::read_to_string(folder.path().join("requests")).unwrap();
        assert_eq!(requests.lines().count(), 3);
        for (line, seen) in requests.lines().zip(knowledge(&format!("{SCENE}{sensor}"))) {
            let request: Value = serde_json::from_str(line).unwrap();
            let observations =
                seen.observations().iter().map(|one| json!({"t": one.t, "position": one.position[..2]}));
            let state = json!({"position": [450.0 + 10.0 * seen.now(), 0.0], "velocity": [10.0, 0.0], "acceleration": [0.0, 0.0]});
            assert_eq!(request["now"], seen.now());
            assert_eq!(request["observations"], observations.collect::<Value>());
            assert_eq!(request["state"], if sensor.is_empty() { state } else { Value::Null });
            assert_eq!(request["times"][0], 0.0);
        }
    }
}

#[test]
fn one_that_lingers_after_its_last_answer_is_ended() {
    let script = "trap '' TERM; while read -r request; do answer '[450, 0]'; echo; done; sleep 300";
    assert_eq!(run(script, "").0.unwrap().shots.len(), 3);
}

#[test]
fn an_answer_that_is_printed_twice_is_an_error_however_late_the_second_comes() {
    let once = "answer '[450, 0]'; echo";
    for script in [
        format!("while read -r request; do {once}; {once}; done"),
        format!("while read -r request; do {once}; sleep 0.1; {once}; done"),
        format!("while read -r request; do {once}; last=$request; done; request=$last; {once}"),
    ] {
        let message = run(&script, "").0.expect_err(&script);
        assert!(message.contains("more than one line") && message.contains("case.toml:1:"), "{message}");
    }
    let farewell = format!("while read -r request; do {once}; done; echo goodbye");
    assert_eq!(run(&farewell, "").0.unwrap().shots.len(), 3);
}

#[test]
fn crashes() {
    assert_fault("exit 3", "crashed: it exited (exit status: 3)");
    assert_fault("kill -9 $$", "SIGKILL");
    assert_fault("sleep 300 & exit 4", "crashed: it exited (exit status: 4)");
    assert_fault("exit 0", "exited before it answered");
    assert_fault("exec >&-; sleep 300", "closed its stdout");
}

#[test]
fn bad_answers() {
    assert_fault("answer '[NaN, 0]'; echo", "NaN or infinity");
    assert_fault("answer '[1e999, 0]'; echo", "NaN or infinity");
    assert_fault("answer '[null, 0]'; echo", "null (NaN or infinity)");
    assert_fault("answer '[1e300, 0]'; echo", "limit of 1e18");
    assert_fault("answer '[450, 0, 0]'; echo", "a list of 2 numbers");
    assert_fault(r#"echo '{"positions": [[450, 0]]}'"#, "wrong count: 1 position for");
    assert_fault("echo '[[450, 0]]'", "no list of `positions`");
    assert_fault(r"printf 'debug: \033[31m\377\n'", "not JSON: `debug: ");
    assert_fault("dd if=/dev/zero bs=1048576 count=17 2>/dev/null", "limit of 16 MiB");
}

/// Together, since each takes the whole ten seconds.
#[test]
fn hanging_and_not_flushing_are_told_apart() {
    std::thread::scope(|scope| {
        scope.spawn(|| assert_fault("sleep 300", "timed out"));
        scope.spawn(|| assert_fault("cat >/dev/null; answer '[450, 0]'; echo", "did not flush"));
    });
}

#[test]
fn a_missing_program_is_reported_at_its_key() {
    let text = format!(
        "predictor = {{ kind = 'command', command = ['./absent'] }}\nweapon = {{ speed = 9, gravity = 0 }}\n{SCENE}"
    );
    let message = Loader::new().allow_exec(true).parse(&text).unwrap().solve().unwrap_err().to_string();
    assert!(message.contains("cannot start `./absent`") && message.contains("scenario:1:"), "{message}");
}
