//! `parallel` and locks on one thread, with the checks that a program's answer does not depend on real ones.
//!
//! Two accesses to one place race if different tasks make them, one is a write, and no lock is held at both. If a
//! common lock is held they *contend*: the order in which the tasks get it may matter, and other schedules are tried.

use std::cell::{Cell, RefCell};

use playc_syntax::Position;
use playc_syntax::ast::VarId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Ambiguity;
use crate::machine::{Abrupt, Eval, Machine};
use crate::model::{Id, PropertyKey, Value};

/// How many tasks may be waiting for later ones at once. Each keeps its frames on the stack.
const MAX_SUSPENDED: usize = 4;
/// How many accesses to one place, under different locks, are told apart.
const MAX_ACCESSES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TaskSchedule {
    InOrder,
    Reversed,
    /// A task that has been through this many locked sections waits while the next ones run.
    YieldAfter(u32),
}

/// What an access touches of an object or a scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Accessed {
    /// Which properties it has, its length, and whether it is frozen. Every access to a property reads this.
    Structure,
    Property(PropertyKey),
    Variable(VarId),
}

/// An access, and the first task that made one like it.
struct SharedAccess {
    task: u32,
    is_write: bool,
    locks: Vec<Id>,
}

#[derive(Clone, Copy)]
struct RunningTask {
    index: u32,
    sections: u32,
    /// What was made since it last released a lock: no other task can have seen that yet.
    unpublished: Id,
}

/// Which task threw, what, and where.
type TaskFailure = (u32, Value, Option<Position>);

/// One call of `parallel` whose tasks would run on threads.
struct ParallelCall {
    body: Value,
    waiting: std::ops::Range<u32>,
    suspended: usize,
    /// Of the lowest task that threw.
    failure: Option<TaskFailure>,
    printer: Option<u32>,
    /// `(held, taken)`: a lock was taken while another was held.
    lock_order: FxHashSet<(Id, Id)>,
}

pub(crate) struct Tasks {
    schedule: TaskSchedule,
    region: Option<ParallelCall>,
    current: Option<RunningTask>,
    /// In the order taken, with re-entries.
    held: Vec<Id>,
    accesses: RefCell<FxHashMap<(Id, Accessed), Vec<SharedAccess>>>,
    raced: Cell<bool>,
    contended: Cell<bool>,
    most_sections: u32,
}

impl Tasks {
    pub fn new(schedule: TaskSchedule) -> Self {
        Self {
            schedule,
            region: None,
            current: None,
            held: Vec::new(),
            accesses: RefCell::default(),
            raced: Cell::new(false),
            contended: Cell::new(false),
            most_sections: 0,
        }
    }

    pub fn raced(&self) -> bool {
        self.raced.get()
    }

    /// The other schedules that could give this run another answer.
    pub fn alternatives(&self) -> Vec<TaskSchedule> {
        let yields = (1..self.most_sections.min(4)).map(TaskSchedule::YieldAfter);
        if self.contended.get() { [TaskSchedule::Reversed].into_iter().chain(yields).collect() } else { Vec::new() }
    }

    pub fn read(&self, id: Id, part: Accessed) {
        if let Some(task) = self.current {
            self.access(task, id, part, false);
        }
    }

    pub fn write(&self, id: Id, part: Accessed) {
        if let Some(task) = self.current {
            self.access(task, id, part, true);
        }
    }

    fn access(&self, task: RunningTask, id: Id, part: Accessed, is_write: bool) {
        if id >= task.unpublished {
            return;
        }
        let mut accesses = self.accesses.borrow_mut();
        let earlier = accesses.entry((id, part)).or_default();
        for other in earlier.iter().filter(|other| other.task != task.index && (is_write || other.is_write)) {
            let guarded = other.locks.iter().any(|lock| self.held.contains(lock));
            (if guarded { &self.contended } else { &self.raced }).set(true);
        }
        // An access is dropped if whatever conflicts with it conflicts with one that is kept.
        let covers = |other: &SharedAccess| {
            (other.is_write || !is_write) && other.locks.iter().all(|lock| self.held.contains(lock))
        };
        if earlier.iter().any(covers) {
            return;
        }
        if earlier.len() == MAX_ACCESSES {
            // Fewer locks can only turn contention into a race, which errs on the safe side.
            let last = &mut earlier[MAX_ACCESSES - 1];
            last.locks.retain(|lock| self.held.contains(lock));
            last.is_write |= is_write;
        } else {
            earlier.push(SharedAccess { task: task.index, is_write, locks: self.held.clone() });
        }
    }

    /// From now on other tasks may reach everything made before `next`.
    fn publish(&mut self, next: Id) {
        if let Some(task) = &mut self.current {
            task.unpublished = next;
        }
    }

    pub fn lock(&mut self, lock: Id) {
        if let Some(region) = &mut self.region
            && !self.held.contains(&lock)
        {
            region.lock_order.extend(self.held.iter().map(|&held| (held, lock)));
        }
        self.held.push(lock);
    }
}

impl Machine<'_> {
    pub fn unlock(&mut self, lock: Id) -> Eval<()> {
        let tasks = &mut self.tasks;
        tasks.held.remove(tasks.held.iter().rposition(|&held| held == lock).expect("the lock is held"));
        tasks.publish(self.heap.next_id());
        let (Some(task), Some(region), []) = (&mut tasks.current, &mut tasks.region, &*tasks.held) else {
            return Ok(());
        };
        task.sections += 1;
        tasks.most_sections = tasks.most_sections.max(task.sections);
        if tasks.schedule != TaskSchedule::YieldAfter(task.sections) || region.suspended == MAX_SUSPENDED {
            return Ok(());
        }
        region.suspended += 1;
        let (task, thrown_at, joining) = (*task, self.thrown_at.take(), std::mem::take(&mut self.joining));
        self.run_next_task()?;
        self.region().suspended -= 1;
        self.tasks.current = Some(RunningTask { unpublished: self.heap.next_id(), ..task });
        (self.thrown_at, self.joining) = (thrown_at, joining);
        Ok(())
    }

    /// Makes what every task can reach, as if that had been done before any of them started.
    pub fn outside_tasks<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let task = self.tasks.current.take();
        let made = make(self);
        self.tasks.current = task;
        self.tasks.publish(self.heap.next_id());
        made
    }

    fn region(&mut self) -> &mut ParallelCall {
        self.tasks.region.as_mut().expect("a `parallel` is in progress")
    }

    pub fn parallel(&mut self, count: u32, body: &Value) -> Eval<()> {
        let failure = if count > 1 && self.tasks.region.is_none() && self.tasks.held.is_empty() {
            self.run_region(count, body)?
        } else {
            let mut failure = None;
            for index in 0..count {
                failure = failure.or(self.run_task(index, body)?);
            }
            failure
        };
        let Some((_, error, thrown_at)) = failure else { return Ok(()) };
        self.thrown_at = thrown_at;
        Err(Abrupt::Throw(Box::new(error)))
    }

    /// Returns the task's failure, if it threw.
    fn run_task(&mut self, index: u32, body: &Value) -> Eval<Option<TaskFailure>> {
        self.spend_steps(1)?;
        match self.call(body, Value::Undefined, vec![f64::from(index).into()]) {
            Ok(_) => Ok(None),
            Err(Abrupt::Throw(error)) => Ok(Some((index, *error, self.thrown_at.take()))),
            Err(end) => Err(end),
        }
    }

    fn run_region(&mut self, count: u32, body: &Value) -> Eval<Option<TaskFailure>> {
        self.tasks.region = Some(ParallelCall {
            body: body.clone(),
            waiting: 0..count,
            suspended: 0,
            failure: None,
            printer: None,
            lock_order: FxHashSet::default(),
        });
        while self.run_next_task()? {}
        self.tasks.current = None;
        self.tasks.accesses.take();
        let region = self.tasks.region.take().expect("the region is still open");
        if has_cycle(&region.lock_order) {
            self.flag(Ambiguity::LockOrder);
        }
        Ok(region.failure)
    }

    /// Returns false if none was left.
    fn run_next_task(&mut self) -> Eval<bool> {
        let reversed = self.tasks.schedule == TaskSchedule::Reversed;
        let region = self.region();
        let Some(index) = (if reversed { region.waiting.next_back() } else { region.waiting.next() }) else {
            return Ok(false);
        };
        let body = region.body.clone();
        self.tasks.current = Some(RunningTask { index, sections: 0, unpublished: self.heap.next_id() });
        let failure = self.run_task(index, &body)?;
        let region = self.region();
        region.failure = region.failure.take().into_iter().chain(failure).min_by_key(|failure| failure.0);
        Ok(true)
    }

    /// Lines from two tasks could come in either order.
    pub fn note_output(&mut self) {
        if let Some(task) = self.tasks.current
            && *self.region().printer.get_or_insert(task.index) != task.index
        {
            self.flag(Ambiguity::TaskOrder);
        }
    }

    /// An exit from a task cuts the others short, wherever they are.
    pub fn note_exit(&mut self) {
        if self.tasks.current.is_some() {
            self.flag(Ambiguity::TaskOrder);
        }
    }
}

/// Peels off the nodes that no remaining edge enters: what is left lies on or behind a cycle.
fn has_cycle(edges: &FxHashSet<(Id, Id)>) -> bool {
    let mut nodes = FxHashMap::<Id, (usize, Vec<Id>)>::default();
    for &(from, to) in edges {
        nodes.entry(from).or_default().1.push(to);
        nodes.entry(to).or_default().0 += 1;
    }
    let mut free: Vec<Id> = nodes.iter().filter(|(_, (entering, _))| *entering == 0).map(|(&id, _)| id).collect();
    while let Some((_, targets)) = free.pop().and_then(|id| nodes.remove(&id)) {
        for target in targets {
            let (entering, _) = nodes.get_mut(&target).expect("a node stays while an edge enters it");
            *entering -= 1;
            if *entering == 0 {
                free.push(target);
            }
        }
    }
    !nodes.is_empty()
}
