//! An engine that takes one program after another.
//!
//! A worker that has run other programs is trusted only when it agrees. What it says otherwise, and its death or
//! silence, only lead to a run in a fresh process, which has the usual limits and whose standard error is kept.

use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::protocol::{EngineRequest, Greeting, Reply};
use super::shell::{NEUTRAL, Shell};
use crate::Error;
use crate::failure::{Behaviour, Ending, Kind, printable};
use crate::process::Limits;
use crate::variant::quoted;

pub const READY: [&str; 8] = ["node", "terser", "uglify-js", "swc", "esbuild", "oxc-minify", "babel", "typescript"];
const READY_SCRIPT: &str = include_str!("worker.mjs");

/// Runs the command in `$1`. The pipe that comes as standard error is a lifeline: when the harness lets go of its other
/// end, even by being killed, the worker's whole process group is ended.
const TETHERED: &str =
    "exec 3<&2 2>/dev/null; (read -r _ <&3; kill -s KILL 0) >/dev/null & exec /bin/sh -c \"$1\" 3<&-";

/// After so many programs a process is replaced, which bounds what it can leak.
const LIFETIME: usize = 2000;

/// Lends each thread that asks a process of its own.
pub struct EngineWorkers {
    command: String,
    idle: Mutex<Vec<Process>>,
}

pub enum Attempt {
    Replied(Reply),
    Silent,
    /// It ended, or broke the protocol.
    Lost,
}

impl EngineWorkers {
    /// `words` is the name of a ready worker, perhaps with options in JSON, or else a command.
    pub fn new(words: &str) -> Self {
        let (name, options) = words.trim().split_once(' ').map_or((words.trim(), "{}"), |(a, b)| (a, b.trim()));
        let command = if READY.contains(&name) && options.starts_with('{') {
            let flags = "--no-warnings --experimental-vm-modules --input-type=module";
            format!("exec node {flags} --eval {} {name} {}", quoted(READY_SCRIPT), quoted(options))
        } else {
            words.into()
        };
        Self { command, idle: Mutex::default() }
    }

    pub fn attempt(&self, source: &str, patience: Duration) -> Result<Attempt, Error> {
        let idle = self.idle.lock().expect("no holder panics").pop();
        let mut process = idle.map_or_else(|| Process::start(&self.command), Ok).map_err(Error::Server)?;
        Ok(match process.ask(source, patience) {
            Ok(reply) => {
                if process.served < LIFETIME {
                    self.idle.lock().expect("no holder panics").push(process);
                }
                Attempt::Replied(reply)
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Attempt::Silent,
            Err(_) => Attempt::Lost,
        })
    }

    pub fn run_fresh(&self, shell: &Shell, source: &str, cpu: Duration, scratch: &Path) -> Result<Behaviour, Error> {
        let run = shell.with_input(&self.command, &EngineRequest { source, fresh: true }.line(), cpu, scratch)?;
        let mut lines = &run.stdout[..];
        Ok(match (receive::<Greeting>(&mut lines).and_then(|_| receive::<Reply>(&mut lines)), run.ending) {
            (Ok(reply), _) => reply.into(),
            (Err(error), Ending::Exit(status)) => {
                let message = format!("{}the worker ended with status {status}: {error}", run.stderr);
                Behaviour::broken(Kind::Crash, "the worker", message)
            }
            (Err(_), _) => Behaviour { stdout: Vec::new(), ..run },
        })
    }

    pub fn version(&self, shell: &Shell, scratch: &Path) -> Result<Option<String>, Error> {
        let run = shell.with_input(&self.command, "", Limits::COMMAND.cpu, scratch)?;
        Ok(receive::<Greeting>(&mut &run.stdout[..]).ok().map(|greeting| printable(&greeting.version)))
    }
}

struct Process {
    child: Child,
    requests: UnixStream,
    replies: BufReader<UnixStream>,
    lifeline: Option<PipeWriter>,
    served: usize,
}

impl Process {
    fn start(command: &str) -> io::Result<Self> {
        // Sockets, because they can time out.
        let ((requests, stdin), (replies, stdout)) = (UnixStream::pair()?, UnixStream::pair()?);
        let (tether, lifeline) = io::pipe()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", TETHERED, "playfuzz-worker", &[NEUTRAL, command].concat()]).process_group(0);
        let child = shell.stdin(OwnedFd::from(stdin)).stdout(OwnedFd::from(stdout)).stderr(tether).spawn()?;
        Ok(Self { child, requests, replies: BufReader::new(replies), lifeline: Some(lifeline), served: 0 })
    }

    fn ask(&mut self, source: &str, patience: Duration) -> io::Result<Reply> {
        if self.served == 0 {
            self.replies.get_ref().set_read_timeout(Some(Limits::COMMAND.stall))?;
            receive::<Greeting>(&mut self.replies)?;
        }
        self.served += 1;
        self.requests.set_write_timeout(Some(patience))?;
        self.replies.get_ref().set_read_timeout(Some(patience))?;
        self.requests.write_all(EngineRequest { source, fresh: false }.line().as_bytes())?;
        receive(&mut self.replies)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.lifeline = None;
        // Waiting adds the worker's time to this process's. A worker that is gone already needs neither step.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn receive<T: DeserializeOwned>(lines: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    if lines.take(Limits::COMMAND.output_bytes).read_line(&mut line)? == 0 {
        return Err(io::Error::other("it gave no reply"));
    }
    serde_json::from_str(&line)
        .map_err(|error| io::Error::other(format!("`{}` breaks the protocol: {error}", printable(line.trim_end()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_worker_is_ended_with_its_children_and_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let held = quoted(&folder.path().join("held").to_string_lossy());
        let workers = EngineWorkers::new(&format!(
            r#"exec 4>{held}; flock 4; sleep 600 & echo '{{"version": ""}}'; read -r request
            case $request in *hang*) wait;; esac; echo '{{"status": 0, "stdout": ""}}'"#
        ));
        assert!(matches!(workers.attempt("hang", Duration::from_millis(50)), Ok(Attempt::Silent)));
        // This one greets only when the first one's child has let go of the lock.
        assert!(matches!(workers.attempt("end", Limits::COMMAND.stall), Ok(Attempt::Replied(_))));
    }
}
