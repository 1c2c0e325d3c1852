//! A child process that answers each line with a line, and cannot outlive its use.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::interface::{Fault, Program, Remains};
use crate::cleanup::{Guarded, lock};

/// Each pipe has a thread of its own, so that a child that neither reads nor writes blocks nothing here.
pub(super) struct Process {
    /// `None` once it has been ended.
    child: Option<Guarded<ProcessGroup>>,
    /// `None` once the child's input has been closed.
    requests: Option<Sender<Vec<u8>>>,
    answers: Receiver<Vec<u8>>,
    /// The last bytes that the child wrote to stderr.
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
    /// Carries nothing, and disconnects when stderr is closed. With the others' type, it shares their compiled code.
    stderr_open: Receiver<Vec<u8>>,
}

/// How long one answer may take. It leaves an interpreter time to start and import its libraries.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

/// In bytes, so that a child that never ends its line cannot fill the memory.
const LONGEST_ANSWER: u64 = 16 << 20;

/// How long a process has to finish by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

/// How often a process is looked at while it finishes.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// As much of stderr as a message quotes, which is enough for a short traceback.
const STDERR_BYTES: usize = 2048;
const STDERR_LINES: usize = 12;

/// So many lines are looked at, of those that a process leaves on its stdout.
const UNREAD_LINES: usize = 4;

impl Process {
    /// Starts the program `words[0]` in `folder`, with the other words as its arguments.
    pub fn start(words: &[String], folder: &Path) -> io::Result<Self> {
        let mut command = command(words, folder)?;
        let child = Guarded::new(|| command.spawn().map(ProcessGroup))?;
        let Pipes { stdin, stdout, stderr } = child.with(|ProcessGroup(child)| Pipes::take(child))?;

        let (requests, unwritten_requests) = channel();
        let (answer_sender, answers) = sync_channel(1);
        let (stderr_open_sender, stderr_open) = channel();
        let stderr_tail = Arc::default();
        let process = Self {
            child: Some(child),
            requests: Some(requests),
            answers,
            stderr_tail: Arc::clone(&stderr_tail),
            stderr_open,
        };
        thread::Builder::new().spawn(move || write_requests(stdin, &unwritten_requests))?;
        thread::Builder::new().spawn(move || read_answers(stdout, &answer_sender))?;
        thread::Builder::new().spawn(move || {
            keep_tail(stderr, &stderr_tail);
            drop(stderr_open_sender);
        })?;
        Ok(process)
    }

    /// Watches the child too, since a process that it started may hold its stdout open after it has gone.
    fn answer(&self) -> Result<Vec<u8>, RecvTimeoutError> {
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        let mut has_crashed = false;
        loop {
            let answer = self.answers.recv_timeout(GRACE);
            if answer != Err(RecvTimeoutError::Timeout) {
                return answer;
            }
            if has_crashed {
                return Err(RecvTimeoutError::Disconnected);
            }
            if Instant::now() >= deadline {
                return answer;
            }
            has_crashed = self.status().is_some_and(|status| !status.success());
        }
    }

    /// Tells a child that hangs from one whose answer is stuck in a buffer, which comes out when its input ends.
    fn explain_timeout(&mut self) -> Fault {
        self.requests = None;
        if self.answers.recv_timeout(GRACE).is_ok() {
            return Fault::new(
                "did not flush its answer within the limit of 10 s: it came only when its input was closed",
                "read one line at a time; end each answer with a newline and flush it: in Python, print(…, flush=True)",
            );
        }
        Fault::new(
            "timed out: it gave no answer within the limit of 10 s",
            "it hangs, or it does not flush after each answer",
        )
    }

    fn explain_disconnection(&mut self) -> Fault {
        let message = match self.wait() {
            Some(status) if status.success() => "exited before it answered".into(),
            Some(status) => format!("crashed: it exited ({status}) before it answered"),
            None => "closed its stdout before it answered".into(),
        };
        Fault::new(message, "it is started once, and must answer each line until its input ends")
    }

    /// Closes the child's input, and gives it a moment to exit.
    fn wait(&mut self) -> Option<ExitStatus> {
        self.requests = None;
        let deadline = Instant::now() + GRACE;
        loop {
            let status = self.status();
            if status.is_some() || self.child.is_none() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn status(&self) -> Option<ExitStatus> {
        self.child.as_ref()?.with(|ProcessGroup(child)| child.try_wait()).ok()?
    }

    fn end(&mut self) {
        self.wait();
        self.child = None;
    }
}

impl Program for Process {
    fn exchange(&mut self, request: String) -> Result<String, Fault> {
        if let Some(requests) = &self.requests {
            // A child that has gone is found out below, with more to say about it.
            let _ = requests.send(request.into_bytes());
        }
        match self.answer() {
            Ok(line) if line.len() as u64 > LONGEST_ANSWER => Err(Fault::new(
                "answered with more than the limit of 16 MiB",
                "end each answer with a newline",
            )),
            Ok(line) => Ok(text(&line)),
            Err(RecvTimeoutError::Timeout) => Err(self.explain_timeout()),
            Err(RecvTimeoutError::Disconnected) => Err(self.explain_disconnection()),
        }
    }

    fn waiting_line(&mut self) -> Option<String> {
        self.answers.try_recv().ok().map(|line| text(&line))
    }

    fn finish(&mut self) -> Remains {
        self.end();
        let unread = std::iter::from_fn(|| self.answers.recv_timeout(GRACE).ok()).take(UNREAD_LINES);
        let unread = unread.map(|line| text(&line)).collect();
        let _ = self.stderr_open.recv_timeout(GRACE);
        let stderr = text(lock(&self.stderr_tail).make_contiguous());
        let lines: Vec<&str> = stderr.trim_end().lines().collect();
        Remains { lines: unread, stderr: lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n") }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn command(words: &[String], folder: &Path) -> io::Result<Command> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let folder = std::path::absolute(folder.join("."))?;
    // A bare name is looked up on the PATH, and any other path starts from the folder.
    let program = Path::new(program);
    let program = if program.components().count() > 1 { folder.join(program) } else { program.into() };
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // In a group of its own, whatever it starts can be ended with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
    stderr: ChildStderr,
}

impl Pipes {
    fn take(child: &mut Child) -> io::Result<Self> {
        let unopened = || io::Error::other("its pipes were not opened");
        Ok(Self {
            stdin: child.stdin.take().ok_or_else(unopened)?,
            stdout: child.stdout.take().ok_or_else(unopened)?,
            stderr: child.stderr.take().ok_or_else(unopened)?,
        })
    }
}

fn write_requests(mut stdin: ChildStdin, requests: &Receiver<Vec<u8>>) {
    for request in requests {
        if stdin.write_all(&request).is_err() {
            return;
        }
    }
}

fn read_answers(stdout: ChildStdout, answers: &SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let length = stdout.by_ref().take(LONGEST_ANSWER + 1).read_until(b'\n', &mut line);
        if !matches!(length, Ok(1..)) || answers.send(line).is_err() {
            return;
        }
    }
}

fn keep_tail(mut stderr: ChildStderr, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; STDERR_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        let mut tail = lock(tail);
        tail.extend(&buffer[..length]);
        let excess = tail.len().saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
    }
}

/// A child and whatever it has started, all ended when this is dropped.
struct ProcessGroup(Child);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
