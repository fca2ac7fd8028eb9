//! Numbered tasks, done in parallel and delivered in order, so that nothing depends on the number of jobs.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{io, thread};

use playc_syntax::on_large_stack;

use crate::Error;
use crate::process::thread::Watched;

/// After this many tasks are stuck, no more start.
const MOST_STUCK: usize = 8;
/// For each job, how many results may wait for an earlier one.
const BACKLOG: usize = 256;

/// A task that used all the processor time that one may use, and is still running.
pub struct Stuck;

pub struct Workers<T> {
    pool: rayon::ThreadPool,
    jobs: usize,
    patience: Duration,
    work: Arc<dyn Fn(u64) -> T + Send + Sync>,
    unstarted: Range<u64>,
    /// The tasks that come just before `unstarted`.
    started: VecDeque<Task<T>>,
    running: usize,
    stuck: usize,
    channel: (Sender<Finished<T>>, Receiver<Finished<T>>),
}

type Finished<T> = (u64, thread::Result<T>);

enum Task<T> {
    Running(Arc<OnceLock<Watched>>),
    Done(Result<T, Stuck>),
}

pub fn processors() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Its threads have large stacks.
pub fn pool_of(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let spawn =
        |worker: rayon::ThreadBuilder| thread::Builder::new().spawn(|| on_large_stack(|| worker.run())).map(drop);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(spawn).build();
    pool.map_err(|error| Error::Server(io::Error::other(error)))
}

impl<T: Send + 'static> Workers<T> {
    pub fn new(
        jobs: NonZeroUsize,
        patience: Duration,
        numbers: Range<u64>,
        work: impl Fn(u64) -> T + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let jobs = jobs.get().min(numbers.size_hint().0);
        let pool = pool_of(jobs.max(1))?;
        let (work, started) = (Arc::new(work), VecDeque::new());
        Ok(Self { pool, jobs, patience, work, unstarted: numbers, started, running: 0, stuck: 0, channel: channel() })
    }

    /// Starts no more tasks. Those under way are still delivered.
    pub fn wind_down(&mut self) {
        self.unstarted.end = self.unstarted.start;
    }

    fn first_started(&self) -> u64 {
        self.unstarted.start - self.started.len() as u64
    }

    fn start_tasks(&mut self) {
        while self.running < self.jobs && self.started.len() < BACKLOG * self.jobs {
            let Some(number) = self.unstarted.next() else { return };
            let (work, sender, thread) = (self.work.clone(), self.channel.0.clone(), Arc::new(OnceLock::new()));
            self.started.push_back(Task::Running(Arc::clone(&thread)));
            self.running += 1;
            self.pool.spawn(move || {
                thread.get_or_init(Watched::current);
                let result = panic::catch_unwind(AssertUnwindSafe(move || work(number)));
                // Nobody listens once the caller has given up.
                _ = sender.send((number, result));
            });
        }
    }

    fn wait(&mut self) {
        if let Ok((number, result)) = self.channel.1.recv_timeout(Duration::from_secs(1)) {
            let place = number.checked_sub(self.first_started());
            if let Some(task @ Task::Running(_)) = place.and_then(|place| self.started.get_mut(place as usize)) {
                *task = Task::Done(Ok(result.unwrap_or_else(|payload| panic::resume_unwind(payload))));
                self.running -= 1;
            }
        } else if let Some(Task::Running(thread)) = self.started.front()
            && let Some(thread) = thread.get().filter(|thread| thread.processor_time() > self.patience)
        {
            thread.abandon();
            self.started[0] = Task::Done(Err(Stuck));
            self.running -= 1;
            self.stuck += 1;
            if let Ok(pool) = pool_of(self.jobs)
                && self.stuck < MOST_STUCK
            {
                self.pool = pool;
            } else {
                self.wind_down();
            }
        }
    }
}

/// Tasks start only while the caller waits here, so the caller may use all processors for a result.
impl<T: Send + 'static> Iterator for Workers<T> {
    type Item = (u64, Result<T, Stuck>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.start_tasks();
            let number = self.first_started();
            match self.started.pop_front()? {
                Task::Done(result) => return Some((number, result)),
                running => self.started.push_front(running),
            }
            self.wait();
        }
    }
}
