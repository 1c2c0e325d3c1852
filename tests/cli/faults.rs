//! Full disks, read-only folders, closed pipes and signals.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process, test_kill_process};

use crate::sandbox::{LEVEL, LOBSHOT, MOVING, Ran, Running, Sandbox, eventually};

const EARLIER: &str = "the earlier figure";

#[test]
fn a_write_that_runs_out_of_room_leaves_the_earlier_output() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING), ("a.svg", EARLIER)]);
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    for (blocks, arguments) in [(1, "render a.toml"), (0, "new b")] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
        let output = Command::new("sh").args(["-c", &script, LOBSHOT]).current_dir(sandbox.path("")).output();
        Ran::from(output.unwrap()).ends(2, "cannot write");
    }
    assert_eq!(sandbox.files(), ["a.svg", "a.toml"]);
    assert_eq!(sandbox.read("a.svg"), EARLIER);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_an_error() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    for arguments in ["render a.toml -o -", "solve a.toml", "score a.toml --json"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        Ran::from(sandbox.command(arguments).stdout(full).output().unwrap())
            .ends(2, "cannot write to stdout");
    }
}

#[test]
fn a_read_only_folder_or_file_is_left_as_it_was() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING), ("locked/a.svg", EARLIER), ("a.svg", EARLIER)]);
    let permit = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    permit("a.svg", 0o444);
    sandbox.run("render a.toml").ends(2, "read-only");

    // Permissions do not bind root, so root runs a copy as an ordinary user. `cp` makes the copy, since
    // a file that this process had open for writing might be held by another test's child.
    assert!(Command::new("cp").arg(LOBSHOT).arg(sandbox.path("lobshot")).status().unwrap().success());
    let mut command = Command::new(sandbox.path("lobshot"));
    if geteuid().is_root() {
        command.uid(65534);
    }
    for (name, mode) in [("", 0o755), ("lobshot", 0o755), ("a.toml", 0o644), ("locked", 0o555)] {
        permit(name, mode);
    }
    let output = command.args(["render", "a.toml", "-o", "locked"]).current_dir(sandbox.path("")).output();
    permit("locked", 0o755);
    Ran::from(output.unwrap()).ends(2, "cannot write locked/a.svg");
    assert_eq!(sandbox.files(), ["a.svg", "a.toml", "lobshot", "locked/a.svg"]);
    assert_eq!([sandbox.read("a.svg"), sandbox.read("locked/a.svg")], [EARLIER; 2]);
}

#[test]
fn a_closed_pipe_changes_nothing_but_the_output() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    for (arguments, status) in [
        ("render a.toml -o -", 0),
        ("render a.toml", 0),
        ("solve a.toml --json", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("score a.toml --predictors linear --min-hit-rate 1", 1),
        ("solve absent.toml", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let ended = sandbox.command(arguments).stdout(closed.try_clone().unwrap()).stderr(closed).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{arguments}");
    }
}

/// A script that says who it is and then hangs.
const HANGS: &str = "#!/bin/sh\necho $$ > pid.new; mv pid.new pid; exec sleep 100\n";

/// Sends each signal once the script has started, and sees that all is as it was before.
fn interrupt(sandbox: &Sandbox, command: &mut Command, output: &str) {
    let before = sandbox.files();
    for signal in [Signal::INT, Signal::TERM] {
        let mut running = Running(command.stderr(Stdio::piped()).spawn().unwrap());
        let child = eventually("the script starts", || fs::read_to_string(sandbox.path("pid")).ok());
        fs::remove_file(sandbox.path("pid")).unwrap();
        kill_process(Pid::from_child(&running.0), signal).unwrap();
        assert_eq!(running.0.wait().unwrap().code(), Some(130));
        assert!(test_kill_process(Pid::from_raw(child.trim().parse().unwrap()).unwrap()).is_err());
        assert_eq!(std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap(), "");
        assert_eq!(sandbox.files(), before);
        assert_eq!(sandbox.read(output), EARLIER);
    }
}

#[test]
fn a_signal_ends_a_predictors_command() {
    let text = format!("{LEVEL}[predictor]\nkind = 'command'\ncommand = ['sh', 'hangs.sh']");
    let sandbox = Sandbox::new(&[("a.toml", &text), ("hangs.sh", HANGS), ("a.svg", EARLIER)]);
    interrupt(&sandbox, &mut sandbox.command("render a.toml --allow-exec"), "a.svg");
}

#[test]
fn a_signal_ends_work_that_has_nothing_to_tidy_up_before_and_after_a_file_is_written() {
    for arguments in ["render pipe -o a.svg", "render a.toml -o b.svg -o pipe.svg"] {
        let sandbox = Sandbox::new(&[("a.toml", LEVEL), ("a.svg", EARLIER)]);
        let make_pipes =
            Command::new("mkfifo").args(["pipe", "pipe.svg"]).current_dir(sandbox.path("")).status();
        assert!(make_pipes.unwrap().success());
        let mut running = Running(sandbox.command(arguments).env("RAYON_NUM_THREADS", "1").spawn().unwrap());
        // Either way it has its handler by then, and goes on to wait for a pipe.
        let _held_open = if arguments.contains("b.svg") {
            eventually("the first file is written", || fs::metadata(sandbox.path("b.svg")).ok());
            None
        } else {
            Some(fs::File::options().write(true).open(sandbox.path("pipe")).unwrap())
        };
        kill_process(Pid::from_child(&running.0), Signal::TERM).unwrap();
        assert_eq!(running.0.wait().unwrap().code(), Some(130), "{arguments}");
        assert_eq!(sandbox.read("a.svg"), EARLIER);
    }
}

#[cfg(feature = "raster")]
mod ffmpeg {
    use super::*;

    /// A sandbox in which `ffmpeg` is this script, and the command that uses it.
    fn with_ffmpeg(script: &str) -> (Sandbox, Command) {
        let sandbox = Sandbox::new(&[("a.toml", MOVING), ("a.mp4", EARLIER), ("script", script)]);
        let install = ["-c", "mkdir bin scratch; cp script bin/ffmpeg; chmod +x bin/ffmpeg"];
        assert!(Command::new("sh").args(install).current_dir(sandbox.path("")).status().unwrap().success());
        let mut command = sandbox.command("render a.toml -o a.mp4");
        command.env("PATH", format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap()));
        command.env("TMPDIR", sandbox.path("scratch"));
        (sandbox, command)
    }

    #[test]
    fn a_signal_ends_it_and_removes_its_half_video() {
        let (sandbox, mut command) =
            with_ffmpeg(&HANGS.replace("echo", "for last; do :; done; : > \"$last\"; echo"));
        interrupt(&sandbox, &mut command, "a.mp4");
    }

    #[test]
    fn its_absence_or_failure_is_explained() {
        let (sandbox, mut command) =
            with_ffmpeg("#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2; exit 1\n");
        Ran::from(command.output().unwrap()).ends(2, "Unknown encoder 'libx264'");
        Ran::from(command.env("PATH", sandbox.path("scratch")).output().unwrap()).ends(2, "not on PATH");
        assert_eq!(sandbox.read("a.mp4"), EARLIER);
        assert_eq!(fs::read_dir(sandbox.path("scratch")).unwrap().count(), 0);
    }
}
