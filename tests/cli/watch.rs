//! `watch`, as its page's requests see it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::sandbox::{LEVEL, MOVING, Sandbox, eventually};

fn address(url: &str) -> &str {
    url.trim_start_matches("http://").trim_end_matches('/')
}

fn request(url: &str, line: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(address(url)).unwrap();
    stream.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n").as_bytes()).unwrap();
    std::io::read_to_string(stream).unwrap()
}

fn get(url: &str, path: &str) -> String {
    request(url, &format!("GET {path}"), &format!("Host: {}\r\n", address(url)))
}

#[track_caller]
fn page_with(url: &str, words: &str) -> String {
    eventually(words, || Some(get(url, "/")).filter(|page| page.contains(words)))
}

#[test]
fn it_serves_one_page_and_only_under_this_machines_name() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING), ("secret.txt", "secret")]);
    let (_running, url) = sandbox.watch("a.toml");
    let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
    page_with(&url, "<title>Moving</title>");
    assert!(request(&url, "GET /", &format!("Host: localhost:{port}\r\n")).contains("Moving"));
    for host in [
        "Host: other.test:PORT\r\n",
        "Host: localhost.other.test\r\n",
        "Host: 127.0.0.1:PORT.other.test\r\n",
        "",
    ] {
        for line in ["GET /", "GET /next?after=0"] {
            let answer = request(&url, line, &host.replace("PORT", port));
            assert!(answer[9..].starts_with("403") && !answer.contains("Moving"), "{host}: {answer}");
        }
    }
    for path in ["/a.toml", "/secret.txt", "/../secret.txt"] {
        assert!(get(&url, path)[9..].starts_with("404"));
    }
    assert!(request(&url, "POST /", "Host: localhost\r\n")[9..].starts_with("405"));
    sandbox.run(&format!("watch a.toml --no-open --port {port}")).ends(2, "leave --port out");
    sandbox.run("watch absent.toml --no-open").ends(2, "no such file");
}

#[test]
fn connections_that_open_together_and_stay_open_are_all_answered() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    let (_running, url) = sandbox.watch("a.toml");
    for _ in 0..20 {
        let streams: Vec<TcpStream> = (0..12).map(|_| TcpStream::connect(address(&url)).unwrap()).collect();
        for mut stream in &streams {
            stream.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        }
        for stream in &streams {
            stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
            assert_eq!(BufReader::new(stream).lines().next().unwrap().unwrap(), "HTTP/1.1 200 OK");
        }
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_it_outlives_a_hangup_and_can_still_be_ended() {
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::sandbox::{LOBSHOT, Running};

    let sandbox = Sandbox::new(&[("a.toml", LEVEL)]);
    let mut command = Command::new("nohup");
    command.args([LOBSHOT, "watch", "--no-open"]).arg(sandbox.path("a.toml"));
    let mut running = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let url = BufReader::new(running.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    kill_process(Pid::from_child(&running.0), Signal::HUP).unwrap();
    sandbox.write("a.toml", MOVING);
    page_with(&url, "<title>Moving</title>");
    kill_process(Pid::from_child(&running.0), Signal::TERM).unwrap();
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
}

#[test]
fn a_mistake_shows_over_the_last_good_figure_until_it_is_mended() {
    let sandbox = Sandbox::new(&[("a.toml", "[weapon")]);
    let (_running, url) = sandbox.watch("a.toml");
    assert!(!page_with(&url, "a.toml:1:").contains("data-marker"));
    sandbox.write("a.toml", MOVING);
    assert!(!page_with(&url, "data-marker").contains("a.toml:"));
    sandbox.write_by_rename("a.toml", &MOVING.replace("speed", "sped"));
    assert!(page_with(&url, "did you mean `speed`").contains("<title>Moving</title>"));
    std::fs::remove_file(sandbox.path("a.toml")).unwrap();
    page_with(&url, "cannot read a.toml");
    sandbox.write("a.toml", LEVEL);
    assert!(!page_with(&url, "75.00°").contains("cannot read"));
}

#[test]
fn a_track_is_watched_even_before_it_exists() {
    let sandbox =
        Sandbox::new(&[("in/a.toml", "weapon = { speed = 50, gravity = 10 }\ntarget.track = 'run.csv'")]);
    let (_running, url) = sandbox.watch("in/a.toml");
    page_with(&url, "cannot read");
    sandbox.write("in/run.csv", "t,x,y\n0,125,0\n1,125,0\n");
    page_with(&url, "[125, 0]");
    sandbox.write_by_rename("in/run.csv", "t,x,y\n0,150,0\n1,150,0\n");
    page_with(&url, "[150, 0]");
}

#[cfg(unix)]
#[test]
fn a_predictors_script_is_watched_even_after_it_has_been_missing() {
    let text = format!("{LEVEL}[predictor]\nkind = 'command'\ncommand = ['sh', 'mine.sh']");
    let sandbox = Sandbox::new(&[("a.toml", &text), ("mine.sh", "echo first draft >&2")]);
    let (_running, url) = sandbox.watch("a.toml --allow-exec");
    page_with(&url, "first draft");
    std::fs::remove_file(sandbox.path("mine.sh")).unwrap();
    page_with(&url, "crashed");
    sandbox.write("mine.sh", "echo second draft >&2");
    page_with(&url, "second draft");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_at_the_address_that_is_printed() {
    use std::process::{Command, Stdio};
    let sandbox = Sandbox::new(&[("a.toml", LEVEL), ("script", "#!/bin/sh\necho \"$1\" > opened\n")]);
    let install = ["-c", "mkdir bin; cp script bin/xdg-open; chmod +x bin/xdg-open"];
    assert!(Command::new("sh").args(install).current_dir(sandbox.path("")).status().unwrap().success());
    let printed = std::fs::File::create(sandbox.path("printed")).unwrap();
    let mut command = sandbox.command("watch a.toml");
    command.env("PATH", sandbox.path("bin")).stdout(printed).stderr(Stdio::null());
    let _running = crate::sandbox::Running(command.spawn().unwrap());
    let read = || std::fs::read_to_string(sandbox.path("opened")).ok().filter(|url| url.ends_with('\n'));
    assert_eq!(eventually("the opener runs", read), sandbox.read("printed"));
}

#[test]
fn a_base_and_its_pictures_are_watched() {
    let sandbox = Sandbox::new(&[("a.toml", &format!("extends = 'lib/b.toml'\n{LEVEL}"))]);
    let (_running, url) = sandbox.watch("a.toml");
    page_with(&url, "cannot read lib/b.toml");
    sandbox.write("lib/b.toml", "title = 'From the base'\nfigure.pictures.shot = 'c.svg'");
    page_with(&url, "cannot read lib/c.svg");
    sandbox.write("lib/c.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='1'/>");
    assert!(page_with(&url, "<image").contains("From the base"));
}

#[test]
fn it_takes_a_launchs_number_from_its_own_page_and_nothing_else() {
    let sandbox = Sandbox::new(&[("a.toml", &format!("{MOVING}fire.count = 3"))]);
    let (_running, url) = sandbox.watch("a.toml");
    let post = |query: &str, origin: &str| {
        request(&url, &format!("POST /play?{query}"), &format!("Host: {}\r\n{origin}", address(&url)))[9..12]
            .to_owned()
    };
    page_with(&url, "data-launch=\"3\"");
    for query in [
        "launch=4",
        "launch=-1",
        "launch=+2",
        "launch=",
        "launch=worst",
        "launch=2&set=seed=1",
        "set=figure.launch=2",
        "",
    ] {
        assert_eq!(post(query, ""), "400", "{query}");
    }
    assert_eq!(post("launch=2", "Origin: http://other.test\r\n"), "403");
    assert!(get(&url, "/play?launch=2")[9..].starts_with("405"));
    assert!(!get(&url, "/").contains("Launch 2 of 3"));

    assert_eq!(post("launch=2", &format!("Origin: http://{}\r\n", address(&url))), "204");
    page_with(&url, "Launch 2 of 3");
    sandbox.write("a.toml", &format!("{MOVING}fire.count = 4"));
    page_with(&url, "Launch 2 of 4");
    assert_eq!(post("launch=0", ""), "204");
    eventually("all are played again", || (!get(&url, "/").contains("Launch 2 of 4")).then_some(()));
}

const SLIDER: &str = "[[control]]\nkey = 'weapon.speed'\nfrom = 40\nto = 60\n";

fn set(url: &str, query: &str) -> String {
    let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\n", address(url));
    request(url, &format!("POST /set?{query}"), &headers)[9..12].to_owned()
}

/// The low angle to `LEVEL`'s target, by the textbook, as the page's table has it.
fn low_pitch(speed: f64, gravity: f64) -> String {
    format!("{:.2}°", (gravity * 125.0 / (speed * speed)).asin().to_degrees() / 2.0)
}

#[test]
fn a_slider_takes_only_a_number_in_its_range_and_only_from_its_own_page() {
    let sandbox = Sandbox::new(&[("a.toml", &format!("{LEVEL}{SLIDER}"))]);
    let (_running, url) = sandbox.watch("a.toml");
    page_with(&url, &low_pitch(50.0, 10.0));
    for value in ["39", "61", "NaN", "inf", "", "2*25", "'45'", "45&weapon.gravity=5", "45%0Atitle='x'"] {
        assert_eq!(set(&url, &format!("weapon.speed={value}")), "400", "{value}");
    }
    assert_eq!(set(&url, "weapon.gravity=45"), "400");
    for origin in ["", "Origin: null\r\n", "Origin: http://other.test\r\n", "Origin: http://127.0.0.1:1\r\n"]
    {
        let answer =
            request(&url, "POST /set?weapon.speed=45", &format!("Host: {}\r\n{origin}", address(&url)));
        assert!(answer[9..].starts_with("403"), "{origin}");
    }
    assert!(get(&url, "/set?weapon.speed=45")[9..].starts_with("405"));
    assert!(get(&url, "/").contains(&low_pitch(50.0, 10.0)));
}

#[test]
fn a_slider_outlasts_a_save_unless_that_changes_its_number() {
    let text = format!("{LEVEL}{SLIDER}");
    let sandbox = Sandbox::new(&[("a.toml", &text)]);
    let (_running, url) = sandbox.watch("a.toml");
    page_with(&url, &low_pitch(50.0, 10.0));
    assert_eq!(set(&url, "weapon.speed=45.5"), "204");
    page_with(&url, &low_pitch(45.5, 10.0));
    assert_eq!(sandbox.read("a.toml"), text);

    sandbox.write_by_rename("a.toml", &text.replace("gravity = 10", "gravity = 8"));
    page_with(&url, &low_pitch(45.5, 8.0));
    sandbox.write_by_rename("a.toml", &text.replace("speed = 50", "speed = 55"));
    page_with(&url, &low_pitch(55.0, 10.0));
    set(&url, "weapon.speed=60");
    page_with(&url, &low_pitch(60.0, 10.0));
    set(&url, "");
    page_with(&url, &low_pitch(55.0, 10.0));
}

#[cfg(unix)]
#[test]
fn a_slider_reaches_a_program_as_a_param() {
    let tables = "[params]\nlead = 1\n[predictor]\nkind = 'command'\ncommand = ['sh', 'mine.sh']\n";
    let text = format!("{LEVEL}{tables}[[control]]\nkey = 'params.lead'\nfrom = 0\nto = 9");
    let script = "read -r request; echo \"$request\" | grep -o 'lead\":[0-9.]*' | tr -d '\"' >&2";
    let sandbox = Sandbox::new(&[("a.toml", &text), ("mine.sh", script)]);
    let (_running, url) = sandbox.watch("a.toml --allow-exec");
    page_with(&url, "lead:1");
    set(&url, "params.lead=7.5");
    page_with(&url, "lead:7.5");
}
