//! `parallel`: the caller and a pool of workers take the indices of a job in turn.

use core::cell::Cell;
use core::ptr::null;
use core::sync::atomic::AtomicI64;
use core::sync::atomic::Ordering::Relaxed;

use crate::native::cell::value::Value;
use crate::native::error::{Completion, Thrown};
use crate::native::operator::call::call_with;
use crate::native::process;
use crate::native::program::sizes;
use crate::native::sys::{self, Monitor};
use crate::native::thread::{Backtrace, Thread};

/// Lives on its caller's stack, where the collector finds its values.
struct ParallelJob {
    task: Value,
    count: i64,
    next: AtomicI64,
    /// Guarded by the pool's lock.
    failure: Cell<Option<TaskFailure>>,
}

#[derive(Clone, Copy)]
struct TaskFailure {
    index: i64,
    thrown: Value,
    trace: Backtrace,
}

struct Pool {
    workers: i64,
    job: *const ParallelJob,
    /// How many more workers the job wants. Each has one index kept for it, so that it really runs a task.
    vacancies: i64,
    busy: i64,
    /// Counts the jobs, so that a worker joins each only once.
    generation: u64,
}

static POOL: Monitor<Pool> = Monitor::new(Pool { workers: 0, job: null(), vacancies: 0, busy: 0, generation: 0 });

pub fn parallel(thread: &Thread, count: i64, task: Value) -> Completion<()> {
    let job = ParallelJob { task, count, next: AtomicI64::new(1), failure: Cell::new(None) };
    if count < 2 || sizes().threads < 2 || thread.in_task.get() || thread.locks.held.get() > 0 {
        job.work(thread, 0);
    } else {
        share(thread, &job);
    }
    let Some(failure) = job.failure.get() else { return Ok(()) };
    thread.exception.set(failure.thrown);
    thread.trace.set(failure.trace);
    Err(Thrown)
}

fn share(thread: &Thread, job: &ParallelJob) {
    let mut pool = POOL.lock();
    if pool.workers == 0 {
        pool.workers = sys::sysconf(sys::SC_NPROCESSORS_ONLN).clamp(2, sizes().threads as i64) - 1;
        (0..pool.workers).for_each(|_| spawn_worker());
    }
    let helpers = pool.workers.min(job.count - 1);
    job.next.store(helpers + 1, Relaxed);
    *pool = Pool { job, vacancies: helpers, busy: helpers, generation: pool.generation + 1, ..*pool };
    pool.notify();
    drop(pool);
    thread.in_task.set(true);
    job.work(thread, 0);
    thread.blocked(|| POOL.lock().wait_until(|pool| pool.busy == 0));
    thread.in_task.set(false);
}

impl ParallelJob {
    fn work(&self, thread: &Thread, first: i64) {
        let mut index = first;
        while index < self.count {
            if call_with(thread, self.task, Value::UNDEFINED, &[(index as f64).into()]).is_err() {
                let _guard = POOL.lock();
                if self.failure.get().is_none_or(|failure| index < failure.index) {
                    let failure = TaskFailure { index, thrown: thread.exception.get(), trace: thread.trace.get() };
                    self.failure.set(Some(failure));
                }
            }
            thread.poll();
            index = self.next.fetch_add(1, Relaxed);
        }
    }
}

fn spawn_worker() {
    extern "C" fn start(thread: usize) -> ! {
        // SAFETY: it is the thread that was registered below.
        unsafe { &*(thread as *const Thread) }.run(serve)
    }

    let thread = Thread::register().unwrap_or_else(|| process::out_of_memory());
    // SAFETY: the new thread is the only one that uses its argument.
    let status = unsafe { sys::pthread_create(&mut 0, null(), start, core::ptr::from_ref(thread) as usize) };
    if status != 0 {
        process::fail(1, format_args!("fatal error: cannot start a thread (errno {status})"));
    }
}

extern "C" fn serve(thread: &'static Thread) -> ! {
    thread.in_task.set(true);
    let (mut generation, mut job, mut first) = (0, null(), 0);
    loop {
        thread.blocked(|| {
            let mut pool = POOL.lock();
            pool.wait_until(|pool| pool.generation != generation && pool.vacancies > 0);
            (generation, job, first) = (pool.generation, pool.job, pool.vacancies);
            pool.vacancies -= 1;
        });
        // SAFETY: the job's owner waits until no worker is busy.
        unsafe { &*job }.work(thread, first);
        let mut pool = POOL.lock();
        pool.busy -= 1;
        pool.notify();
    }
}
