//! Tasks done in parallel, each job in a process of its own.
//!
//! The compiler runs inside the jobs. When it overflows its stack, exhausts memory or never ends, one job is lost and
//! the task's answer says so.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::num::NonZeroUsize;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::{Duration, Instant};

use playc_syntax::on_large_stack;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::failure::{Behaviour, Kind};
use crate::process::allocator::recycle_on_this_thread;
use crate::process::job::{self, Job, Remains};

/// How often the jobs' time and memory are looked at.
const TICK: Duration = Duration::from_millis(200);
const MOST_RESIDENT_BYTES: u64 = 8 << 30;
const OUT_OF_MEMORY: &str = "out of memory";

/// What a job does. It is made in the job, so the processes that it starts are that job's alone.
pub trait Worker {
    type Task: Serialize + DeserializeOwned;
    type Answer: Serialize + DeserializeOwned;

    fn work(&mut self, task: Self::Task) -> Result<Self::Answer, Error>;
}

/// The answer to a task, or else how its job died. The first line of that one's standard error names the cause.
pub type Fate<W> = Result<<W as Worker>::Answer, Behaviour>;
type Ended<W> = (<W as Worker>::Task, Fate<W>);

pub struct Workers<'a, W: Worker> {
    hire: &'a (dyn Fn() -> W + Sync),
    jobs: NonZeroUsize,
    idle: Vec<Job>,
    busy: Vec<Busy<W::Task>>,
    watched: Instant,
}

struct Busy<Task> {
    job: Job,
    task: Task,
    patience: Duration,
    /// The job's processor time when it got the task.
    used_before: Duration,
    /// The task has cost one job already.
    is_second_try: bool,
}

pub fn processors() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Threads with large stacks, for work that shares too much to be done by jobs.
pub fn pool_of(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let spawn = |worker: rayon::ThreadBuilder| {
        thread::Builder::new().spawn(|| playc_syntax::on_large_stack(|| worker.run())).map(drop)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(spawn).build();
    pool.map_err(|error| Error::Server(std::io::Error::other(error)))
}

impl<'a, W: Worker> Workers<'a, W> {
    pub fn new(jobs: NonZeroUsize, hire: &'a (dyn Fn() -> W + Sync)) -> Self {
        // Parsed before any fork, the library is parsed once.
        playc_syntax::library();
        Self { hire, jobs, idle: Vec::new(), busy: Vec::new(), watched: Instant::now() }
    }

    pub fn has_room(&self) -> bool {
        self.busy.len() < self.jobs.get()
    }

    pub fn are_idle(&self) -> bool {
        self.busy.is_empty()
    }

    /// The job counts as hung once it has spent `patience` of processor time on the task.
    pub fn give(&mut self, task: W::Task, patience: Duration) -> Result<(), Error> {
        let job = self.idle.pop().map_or_else(|| self.start_job(), Ok)?;
        self.assign(job, task, patience, false);
        Ok(())
    }

    /// Asks the tasks under way to end soon.
    pub fn interrupt(&self) {
        self.busy.iter().for_each(|busy| busy.job.interrupt());
    }

    /// Waits a moment for a task to end.
    pub fn wait(&mut self) -> Result<Option<Ended<W>>, Error> {
        if let Some((task, death)) = self.end_a_runaway() {
            return Ok(Some((task, Err(death))));
        }
        let Some(index) = job::first_to_speak(self.busy.iter().map(|busy| &busy.job), TICK) else { return Ok(None) };
        let Busy { mut job, task, patience, is_second_try, .. } = self.busy.remove(index);
        match receive::<Result<W::Answer, String>>(&mut job.socket) {
            Some(answer) => {
                self.idle.push(job);
                Ok(Some((task, Ok(answer.map_err(Error::Job)?))))
            }
            None if is_second_try => Ok(Some((task, Err(crash(job.remains()))))),
            // An earlier task or another process may be to blame.
            None => {
                self.assign(self.start_job()?, task, patience, true);
                Ok(None)
            }
        }
    }

    fn start_job(&self) -> Result<Job, Error> {
        let hire = self.hire;
        Job::start(|socket| {
            on_large_stack(|| {
                recycle_on_this_thread();
                serve(hire(), socket)
            })
        })
    }

    fn assign(&mut self, job: Job, task: W::Task, patience: Duration, is_second_try: bool) {
        let used_before = job.usage().processor_time;
        send(job.socket.get_ref(), &task);
        self.busy.push(Busy { job, task, patience, used_before, is_second_try });
    }

    fn end_a_runaway(&mut self) -> Option<(W::Task, Behaviour)> {
        if self.watched.elapsed() < TICK {
            return None;
        }
        self.watched = Instant::now();
        let (index, kind, cause) = self.busy.iter().enumerate().find_map(|(index, busy)| {
            let usage = busy.job.usage();
            let hung = usage.processor_time > busy.used_before + busy.patience;
            let bloated =
                (usage.resident_bytes > MOST_RESIDENT_BYTES).then_some((index, Kind::CompilerCrash, OUT_OF_MEMORY));
            bloated.or(hung.then_some((index, Kind::CompilerHang, "did not finish")))
        })?;
        let Busy { job, task, .. } = self.busy.remove(index);
        job.kill();
        Some((task, death(kind, cause, job.remains())))
    }
}

/// Idle jobs end in their own time, and wait for their children, so that all processor time is accounted for.
impl<W: Worker> Drop for Workers<'_, W> {
    fn drop(&mut self) {
        // A job that is gone already needs no telling.
        self.idle.iter().for_each(|job| _ = job.socket.get_ref().shutdown(Shutdown::Both));
        self.idle.drain(..).for_each(|job| _ = job.remains());
    }
}

fn serve<W: Worker>(mut worker: W, socket: UnixStream) {
    let mut socket = BufReader::new(socket);
    while let Some(task) = receive(&mut socket) {
        send(socket.get_ref(), &worker.work(task).map_err(|error| error.to_string()));
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) {
    // That the other end is gone shows at the next read.
    _ = socket.write_all((serde_json::to_string(message).expect("a message is plain data") + "\n").as_bytes());
}

/// `None` if the other end is gone.
fn receive<T: DeserializeOwned>(socket: &mut impl BufRead) -> Option<T> {
    let line = socket.lines().next()?.ok()?;
    serde_json::from_str(&line).ok()
}

fn crash(remains: Remains) -> Behaviour {
    let cause = match &remains.stderr {
        stderr if stderr.contains("has overflowed its stack") => "stack overflow".into(),
        stderr if stderr.contains("memory allocation of") => OUT_OF_MEMORY.into(),
        _ => remains.status.to_string(),
    };
    death(Kind::CompilerCrash, &cause, remains)
}

fn death(kind: Kind, cause: &str, Remains { stderr, stage, .. }: Remains) -> Behaviour {
    let stage = if stage.is_empty() { "playfuzz" } else { stage.leak() };
    Behaviour::broken(kind, stage, format!("{cause}\n{stderr}"))
}

/// Numbered results, which come in any order and leave in that of their numbers.
pub struct InOrder<T> {
    next: u64,
    early: BTreeMap<u64, T>,
}

impl<T> InOrder<T> {
    pub fn from(first: u64) -> Self {
        Self { next: first, early: BTreeMap::new() }
    }

    pub fn push(&mut self, number: u64, result: T) {
        self.early.insert(number, result);
    }

    pub fn pop(&mut self) -> Option<(u64, T)> {
        let due = self.early.remove_entry(&self.next)?;
        self.next += 1;
        Some(due)
    }

    /// How many wait for an earlier one.
    pub fn waiting(&self) -> usize {
        self.early.len()
    }
}
