//! A scene as H.264 video, made by piping its frames to `ffmpeg`.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};

use super::raster::Painter;
use super::video::Video;
use crate::cleanup::Guarded;
use crate::diagnostic::{Diagnostic, Error};

/// An error quotes this many lines from the end of ffmpeg's stderr, where it gives its reason.
const QUOTED_LINES: usize = 6;

/// `progress` is told how many more frames are done.
pub(crate) fn encode(video: &Video<'_>, progress: &(dyn Fn(usize) + Sync)) -> Result<Vec<u8>, Error> {
    // The index goes first, so that playing can start at once, and for that ffmpeg needs a file.
    let folder =
        Guarded::new(|| tempfile::Builder::new().prefix("lobshot").tempdir()).map_err(folder_error)?;
    let path = folder.with(|folder| Ok(folder.path().join("video.mp4"))).map_err(folder_error)?;

    let ffmpeg = Guarded::new(|| command(video, &path).spawn().map(Ffmpeg)).map_err(start_error)?;
    let pipes = ffmpeg.with(Ffmpeg::take_pipes).map_err(pipe_error)?;
    let stderr_reader = read_in_background(pipes.stderr).map_err(pipe_error)?;
    let took_every_frame = send_frames(video, pipes.stdin, progress)?;
    let stderr = stderr_reader.join().unwrap_or_default();
    let status = ffmpeg.finish(Ffmpeg::wait).map_err(pipe_error)?;
    if !status.success() || !took_every_frame {
        return Err(encoding_error(status, &stderr));
    }
    std::fs::read(&path).map_err(folder_error)
}

fn command(video: &Video<'_>, output: &Path) -> Command {
    let [red, green, blue, _] = video.matte().to_rgba();
    // Phones play only 4:2:0, which needs an even size. Without the tags on the frames, each player guesses
    // at the colours, and ffmpeg 7.1 and later ignore tags that are given only as options of the output.
    let filter = format!(
        "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{red:02x}{green:02x}{blue:02x},\
         scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,\
         setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
    );
    let mut command = Command::new("ffmpeg");
    command
        .args(["-hide_banner", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &format!("{}x{}", video.grid.width, video.grid.height)])
        .args(["-framerate", &video.fps.to_string(), "-i", "pipe:0", "-vf", &filter])
        .args(["-c:v", "libx264", "-crf", "18", "-tune", "animation", "-movflags", "+faststart"])
        // Earlier versions of ffmpeg take the tags from here.
        .args(["-colorspace", "bt709", "-color_primaries", "bt709"])
        .args(["-color_trc", "iec61966-2-1", "-color_range", "tv"])
        // A fixed number of threads gives the same bytes on any machine, so `--check` can compare them.
        .args(["-threads", "4", "-bitexact", "-f", "mp4"])
        .arg(output)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    // In a group of its own, ffmpeg does not get the terminal's Ctrl-C and seem to have failed.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

/// Reads stderr to its end on another thread, so that ffmpeg never waits for room to write.
fn read_in_background(mut stderr: ChildStderr) -> io::Result<JoinHandle<String>> {
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        // After a failure, what was read is still worth quoting.
        let _ = stderr.read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

/// Writes the frames and closes the pipe. Returns false if ffmpeg stopped reading before the last.
fn send_frames(video: &Video<'_>, mut stdin: ChildStdin, progress: &dyn Fn(usize)) -> Result<bool, Error> {
    let layers = video.layers()?;
    let times: Vec<f64> =
        (0..video.frame_count).map(|frame| video.time_shown(frame, frame as f64 / video.fps)).collect();
    let mut is_read = true;
    Painter::new(&layers).paint(&times, &mut |painted| {
        is_read = stdin.write_all(painted.picture.as_flattened()).is_ok();
        progress(1);
        is_read
    })?;
    Ok(is_read)
}

/// The running program. Dropping it ends it, if it has not ended by itself.
struct Ffmpeg(Child);

impl Ffmpeg {
    fn take_pipes(&mut self) -> io::Result<Pipes> {
        let stdin = self.0.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = self.0.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Pipes { stdin, stderr })
    }

    fn wait(mut self) -> io::Result<ExitStatus> {
        self.0.wait()
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Pipes {
    stdin: ChildStdin,
    stderr: ChildStderr,
}

fn folder_error(error: io::Error) -> Error {
    Error::new(format!("cannot use a temporary folder for the video: {error}"))
}

fn start_error(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::NotFound {
        let hint = "install ffmpeg, or write a GIF, which needs nothing else";
        return Diagnostic::new("MP4 needs `ffmpeg`, which is not on PATH").hint(hint).into();
    }
    Error::new(format!("cannot start `ffmpeg`: {error}"))
}

fn pipe_error(error: io::Error) -> Error {
    Error::new(format!("cannot talk to `ffmpeg`: {error}"))
}

fn encoding_error(status: ExitStatus, stderr: &str) -> Error {
    let lines: Vec<&str> = stderr.lines().collect();
    let quote = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n");
    let hint =
        if quote.is_empty() { "it must be built with libx264".into() } else { format!("it said: {quote}") };
    Diagnostic::new(format!("`ffmpeg` did not make the video ({status})")).hint(hint).into()
}
