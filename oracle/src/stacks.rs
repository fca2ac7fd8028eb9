//! Stacks for the bodies of coroutines. The machine moves to the stack that runs, and leaves a hollow one behind.

#![expect(unsafe_code, reason = "a stack outlives the call that starts it")]

use std::mem;
use std::ptr::NonNull;

use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, CoroutineResult, Yielder};
use playc_syntax::Pause;
use rustc_hash::FxHashMap;

use crate::Ending;
use crate::machine::{Eval, Machine, unsupported};
use crate::model::{Id, Value};

/// Address space only.
const STACK_BYTES: usize = 16 << 20;
/// What the fuel is charged for one.
const TOUCHED_BYTES: usize = 32 << 10;
/// Each takes two of the 65,530 mappings that Linux allows.
const MOST_STACKS: usize = 20_000;

/// What a suspension ends in: a value, or an exit.
type Sent<'a> = (Box<Machine<'a>>, Eval);
type Paused<'a> = (Box<Machine<'a>>, (Pause, Value));
type Finished<'a> = (Box<Machine<'a>>, Eval);

pub(crate) enum Progress {
    Paused(Pause, Value),
    Finished(Eval),
}

#[derive(Default)]
pub(crate) struct Stacks<'a> {
    suspended: FxHashMap<Id, (Coroutine<Sent<'a>, Paused<'a>, Finished<'a>>, usize)>,
    spare: Vec<DefaultStack>,
    /// Of the coroutine that runs. `None` on the first stack.
    yielder: Option<NonNull<Yielder<Sent<'a>, Paused<'a>>>>,
}

impl<'a> Machine<'a> {
    /// Prepares to run `body` once `id` is resumed.
    pub fn add_coroutine(&mut self, id: Id, body: impl FnOnce(&mut Self) -> Eval + 'a) -> Eval<()> {
        let stack = self.stacks.spare.pop().map_or_else(|| self.new_stack(), Ok)?;
        let floor = stack.limit().get() + STACK_BYTES / 2;
        let start = |yielder: &Yielder<Sent<'a>, Paused<'a>>, (mut machine, _): Sent<'a>| {
            machine.stacks.yielder = Some(yielder.into());
            let result = body(&mut machine);
            (machine, result)
        };
        // SAFETY: all that it borrows lives for 'a, and the machine, which owns it, does not outlive that.
        let coroutine = unsafe { Coroutine::with_stack_unchecked(stack, start) };
        self.stacks.suspended.insert(id, (coroutine, floor));
        Ok(())
    }

    fn new_stack(&mut self) -> Eval<DefaultStack> {
        self.spend_bytes(TOUCHED_BYTES)?;
        let stack = (self.stacks.suspended.len() < MOST_STACKS).then(|| DefaultStack::new(STACK_BYTES).ok());
        stack.flatten().map_or_else(|| unsupported("so many suspended functions in the oracle"), Ok)
    }

    pub fn has_coroutine(&self, id: Id) -> bool {
        self.stacks.suspended.contains_key(&id)
    }

    pub fn is_in_coroutine(&self) -> bool {
        self.stacks.yielder.is_some()
    }

    pub fn resume_coroutine(&mut self, id: Id, sent: Eval) -> Progress {
        let (mut coroutine, floor) = self.stacks.suspended.remove(&id).expect("it is suspended");
        let outer = (self.stacks.yielder, mem::replace(&mut self.stack_floor, floor));
        let progress = self.lend(|machine| match coroutine.resume((machine, sent)) {
            CoroutineResult::Yield((machine, (pause, operand))) => (machine, Progress::Paused(pause, operand)),
            CoroutineResult::Return((machine, result)) => (machine, Progress::Finished(result)),
        });
        (self.stacks.yielder, self.stack_floor) = outer;
        match progress {
            Progress::Paused(..) => _ = self.stacks.suspended.insert(id, (coroutine, floor)),
            Progress::Finished(_) => self.stacks.spare.push(coroutine.into_stack()),
        }
        progress
    }

    pub fn suspend_coroutine(&mut self, pause: Pause, operand: Value) -> Eval {
        let yielder = self.stacks.yielder.expect("a coroutine runs");
        // SAFETY: it is that of the running coroutine, and lies at the bottom of its stack.
        let sent = self.lend(|machine| unsafe { yielder.as_ref() }.suspend((machine, (pause, operand))));
        self.stacks.yielder = Some(yielder);
        sent
    }

    /// Ends those that are still suspended. Dropping them would unwind their stacks as a panic does.
    pub fn end_coroutines(&mut self) {
        for id in self.stacks.suspended.keys().copied().collect::<Vec<_>>() {
            self.resume_coroutine(id, Err(Ending::Exit(0).into()));
        }
    }

    fn lend<T>(&mut self, switch: impl FnOnce(Box<Self>) -> (Box<Self>, T)) -> T {
        let hollow = Self::hollow(self.program, self.options);
        let (machine, result) = switch(Box::new(mem::replace(self, hollow)));
        *self = *machine;
        result
    }
}
