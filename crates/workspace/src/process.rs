//! Runs a program for a limited time. It never gets this process's stdin or stdout.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// The most that a program may print on each stream.
const MAX_BYTES: u64 = 64 << 20;

/// What a program left.
pub(crate) struct Ended {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// `None` if it ran out of time, or `stop` came true.
pub(crate) fn run(
    mut command: Command,
    limit: Duration,
    stop: &AtomicBool,
) -> io::Result<Option<Ended>> {
    // Files never fill up as pipes do, and a child of the child cannot hold them open.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (mut child, start) = (command.spawn()?, Instant::now());
    let is_flooded = |file: &File| file.metadata().is_ok_and(|it| it.len() > MAX_BYTES);
    loop {
        let status = child.try_wait()?;
        if is_flooded(&stdout) || is_flooded(&stderr) {
            if status.is_none() {
                kill(child);
            }
            return Err(io::Error::other(format!("it printed over {} MiB", MAX_BYTES >> 20)));
        }
        if let Some(status) = status {
            return Ok(Some(Ended { status, stdout: text(stdout)?, stderr: text(stderr)? }));
        }
        if start.elapsed() > limit || stop.load(Ordering::Relaxed) {
            kill(child);
            return Ok(None);
        }
        thread::sleep(Duration::from_millis(5));
    }
}

/// Ends its own children too: `tsc` is often only a launcher of the program that does the work.
fn kill(mut child: Child) {
    let id = child.id().to_string();
    let (program, arguments) = if cfg!(windows) {
        ("taskkill", ["/F", "/T", "/PID", &id])
    } else {
        ("/bin/sh", ["-c", "kill -s KILL -- \"-$1\"", "sh", &id])
    };
    let mut killer = Command::new(program);
    _ = killer.args(arguments).stdin(Stdio::null()).output();
    _ = child.kill();
    _ = child.wait();
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
