//! A fork of this process, which works for it and may die of that.
//!
//! The child has only the thread that forked it. So it must not wait for anything that another thread of the parent
//! holds or would do, such as rayon's global pool.

#![expect(unsafe_code, reason = "the standard library cannot fork, map, poll or send signals")]

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitStatus;
use std::time::Duration;

use playc::internals::MemoryFile;

use super::interrupt;
use crate::Error;
use crate::guard::{self, StageLog};

/// As Rust ends a process that panicked.
const PANICKED: i32 = 101;

/// Dropping it kills the child.
pub struct Job {
    pub socket: BufReader<UnixStream>,
    process: libc::pid_t,
    /// Set once the child has been waited for.
    status: Option<ExitStatus>,
    stderr: MemoryFile,
    stage: MemoryFile,
}

/// By the child alone, without the programs that it starts.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub processor_time: Duration,
    pub resident_bytes: u64,
}

/// What a child left.
pub struct Remains {
    pub status: ExitStatus,
    pub stderr: String,
    /// The one that [`guard::guarded`] was running, if any.
    pub stage: String,
}

impl Job {
    /// The child runs `serve` with its end of the socket, and ends.
    pub fn start(serve: impl FnOnce(UnixStream)) -> Result<Self, Error> {
        let (stderr, stage) = (MemoryFile::new(b"")?, MemoryFile::new(&[b' '; size_of::<StageLog>()])?);
        let (ours, theirs) = UnixStream::pair().map_err(Error::Server)?;
        // SAFETY: the child never returns to the caller, and keeps the rule of this module.
        match unsafe { libc::fork() } {
            ..0 => Err(Error::Server(io::Error::last_os_error())),
            0 => {
                let result = panic::catch_unwind(AssertUnwindSafe(|| {
                    // Without the name of its stage, a crash is still a finding.
                    mapped(&stage.file).into_iter().for_each(guard::log_stages_in);
                    leave_parent(&stderr.file, theirs.as_raw_fd());
                    keep_freed_memory();
                    serve(theirs);
                }));
                // SAFETY: it runs none of the parent's destructors or exit handlers, which is the aim.
                unsafe { libc::_exit(if result.is_ok() { 0 } else { PANICKED }) }
            }
            process => Ok(Self { socket: BufReader::new(ours), process, status: None, stderr, stage }),
        }
    }

    pub fn usage(&self) -> Usage {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process)).unwrap_or_default();
        // proc_pid_stat(5) numbers the fields from 1, and the second ends with the last parenthesis.
        let fields = stat.rsplit(')').next().unwrap_or_default();
        let field = |number: usize| fields.split_whitespace().nth(number - 3).and_then(|it| it.parse().ok());
        let [user_ticks, system_ticks, pages]: [u64; 3] = [14, 15, 24].map(|number| field(number).unwrap_or(0));
        Usage { processor_time: Duration::from_millis(10 * (user_ticks + system_ticks)), resident_bytes: pages << 12 }
    }

    /// Makes [`interrupt::requested`] true in the child.
    pub fn interrupt(&self) {
        self.signal(libc::SIGINT);
    }

    pub fn kill(&self) {
        self.signal(libc::SIGKILL);
    }

    fn signal(&self, signal: libc::c_int) {
        if self.status.is_none() {
            // SAFETY: it takes no pointer, and the id is still the child's.
            unsafe { libc::kill(self.process, signal) };
        }
    }

    /// Waits for the child to end.
    pub fn remains(mut self) -> Remains {
        let text = |file: &MemoryFile| String::from_utf8_lossy(&fs::read(&file.path).unwrap_or_default()).into_owned();
        let status = self.wait();
        Remains { status, stderr: text(&self.stderr), stage: text(&self.stage).trim_end().into() }
    }

    fn wait(&mut self) -> ExitStatus {
        *self.status.get_or_insert_with(|| {
            let mut status = 0;
            // SAFETY: the pointer is to a local.
            unsafe { libc::waitpid(self.process, &mut status, 0) };
            ExitStatus::from_raw(status)
        })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.kill();
        self.wait();
    }
}

/// The index of a job that has written to its socket, or has ended, within the time.
pub fn first_to_speak<'a>(jobs: impl Iterator<Item = &'a Job>, time: Duration) -> Option<usize> {
    let listen = |job: &Job| libc::pollfd { fd: job.socket.get_ref().as_raw_fd(), events: libc::POLLIN, revents: 0 };
    let mut sockets: Vec<_> = jobs.map(listen).collect();
    // SAFETY: the pointer and the count are those of a vector.
    unsafe { libc::poll(sockets.as_mut_ptr(), sockets.len() as libc::nfds_t, time.as_millis() as libc::c_int) };
    sockets.iter().position(|socket| socket.revents != 0)
}

/// A job enters hundreds of stages for each program, so it tells of them without a system call.
fn mapped(file: &File) -> Option<&'static StageLog> {
    let (size, access) = (size_of::<StageLog>(), libc::PROT_READ | libc::PROT_WRITE);
    // SAFETY: the file has that size, any bytes are a valid log, and the mapping is never removed.
    unsafe {
        let address = libc::mmap(std::ptr::null_mut(), size, access, libc::MAP_SHARED, file.as_raw_fd(), 0);
        (address != libc::MAP_FAILED).then(|| &*address.cast())
    }
}

/// The next program needs the memory of the last. Given back at once, the system would have to clear it again.
fn keep_freed_memory() {
    /// `mi_option_purge_delay`, for which the crate has no name.
    const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;
    const MILLISECONDS: libc::c_long = 30_000;
    // SAFETY: no other thread of this process exists yet.
    unsafe { libmimalloc_sys::mi_option_set(PURGE_DELAY, MILLISECONDS) }
}

/// Lets go of what `exec` would, such as the lock on a campaign's folder, and ends when the parent does.
fn leave_parent(stderr: &File, kept: RawFd) {
    interrupt::catch();
    let open = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    // SAFETY: the owners of the closed files are the parent's, which the child neither uses nor drops.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        // A terminal's Ctrl-C goes to the parent alone, which decides what becomes of its jobs.
        libc::setpgid(0, 0);
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        libc::dup2(stderr.as_raw_fd(), libc::STDERR_FILENO);
        for file in open {
            if libc::fcntl(file, libc::F_GETFD) == libc::FD_CLOEXEC && file != kept {
                libc::close(file);
            }
        }
    }
}
