//! Runs a command until it ends, its time is up or Ctrl-C comes, and leaves none of its processes behind.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};
use std::{fs, io, mem, thread};

use libc::pid_t;

use crate::process::interrupt;

/// How soon Ctrl-C is noticed.
const HEARTBEAT: Duration = Duration::from_millis(10);

/// `None` if the command was stopped.
pub(super) fn run(command: &mut Command, limit: Duration) -> io::Result<Option<ExitStatus>> {
    let (started, mut child) = (Instant::now(), command.process_group(0).spawn()?);
    let leader = child.id() as pid_t;
    let has_ended = thread::scope(|scope| {
        let (sender, ended) = channel();
        scope.spawn(move || {
            await_end(leader);
            _ = sender.send(());
        });
        let has_ended = loop {
            match ended.recv_timeout(HEARTBEAT) {
                Ok(()) => break true,
                Err(_) if interrupt::requested() || started.elapsed() >= limit => break false,
                Err(_) => {}
            }
        };
        if !has_ended {
            // Such as `timeout`, which starts a group of its own.
            descendants(leader).into_iter().for_each(|process| [-process, process].into_iter().for_each(kill));
        }
        kill(-leader);
        has_ended
    });
    Ok(Some(child.wait()?).filter(|_| has_ended))
}

/// Does not reap the child, so that its number stays its own.
#[expect(unsafe_code, reason = "the standard library cannot wait without reaping")]
fn await_end(child: pid_t) {
    // SAFETY: zeros are a valid `siginfo_t`, which is all that `waitid` writes.
    let wait =
        || unsafe { libc::waitid(libc::P_PID, child as libc::id_t, &mut mem::zeroed(), libc::WEXITED | libc::WNOWAIT) };
    while wait() != 0 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {}
}

/// A negative number means a group.
#[expect(unsafe_code, reason = "the standard library signals only its own children")]
fn kill(target: pid_t) {
    // SAFETY: it touches no memory.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// The process itself, and all below it.
fn descendants(root: pid_t) -> Vec<pid_t> {
    let with_parent = |entry: fs::DirEntry| {
        let process: pid_t = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let parent: pid_t =
            String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
        Some((process, parent))
    };
    let processes: Vec<_> = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(with_parent).collect();
    let (mut found, mut done) = (vec![root], 0);
    while let Some(&next) = found.get(done) {
        found.extend(processes.iter().filter(|(_, parent)| *parent == next).map(|(process, _)| *process));
        done += 1;
    }
    found
}
