//! The state of one run, and how a run stops.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use playc_syntax::ast::Program;
use playc_syntax::{Openness, Position};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::host::Streams;
use crate::model::{Heap, Id, KeyInterner, Object, ObjectBody, Property, PropertyContent, PropertyKey, Value};
use crate::primitive::service::Services;
use crate::realm::{Builtin, Realm};
use crate::stacks::Stacks;
use crate::tasks::{TaskSchedule, Tasks};
use crate::{Ambiguity, Ending, Fuel, Host, Observations, Options};

/// Why evaluation gave no value. It is boxed, so that the results that carry no error stay small.
pub(crate) enum Abrupt {
    Throw(Box<Value>),
    /// A generator's `yield` was told to return. The statement around it does so.
    Return(Box<Value>),
    /// Nothing catches this, and no `finally` runs.
    End(Box<Ending>),
}

pub(crate) type Eval<T = Value> = Result<T, Abrupt>;

impl From<Ending> for Abrupt {
    fn from(ending: Ending) -> Self {
        Self::End(Box::new(ending))
    }
}

pub(crate) fn unsupported<T>(what: impl Into<String>) -> Eval<T> {
    Err(Ending::Unsupported(what.into()).into())
}

#[cold]
#[inline(never)]
fn out_of_fuel() -> Abrupt {
    Ending::OutOfFuel.into()
}

/// What the fuel is charged for an object, and for each of its properties or elements.
const OBJECT_BYTES: usize = 32;
pub(crate) const SLOT_BYTES: usize = 8;

const LONGEST_DENSE_WITH_TASKS: u32 = 1 << 28;

/// The limits of a run without fuel. Node gets about 12,000 calls deep.
const UNMETERED: Fuel = Fuel { steps: u64::MAX, bytes: u64::MAX, depth: 50_000 };

pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub heap: Heap,
    pub names: KeyInterner,
    pub realm: Realm,
    pub tasks: Tasks,
    pub streams: Streams,
    /// For the program and for the library: where each variable stands in the scope that declares it.
    pub slots: [Vec<u32>; 2],
    /// The innermost statement of the program that the exception in flight has left.
    pub thrown_at: Option<Position>,
    /// The arrays whose `join` is in progress in the running task.
    pub joining: Vec<Id>,
    pub record: RunNotes,
    /// What compiled code is told of the program's text.
    openness: OnceCell<Openness>,
    /// The strings of each tagged template and the pattern of each literal, by their addresses in the tree.
    pub site_constants: FxHashMap<usize, Value>,
    pub services: Services,
    pub stacks: Stacks<'a>,
    /// What lies below this address of the running stack is for deeply nested expressions.
    pub stack_floor: usize,
    limit: Fuel,
    depth: u32,
}

/// What is noted along the way for the outcome.
#[derive(Default)]
pub(crate) struct RunNotes {
    pub fuel: Fuel,
    /// By address.
    pub statements: FxHashSet<usize>,
    pub functions: FxHashSet<Position>,
    pub ambiguity: Option<Ambiguity>,
    pub approximated: bool,
    pub raised: BTreeSet<String>,
    pub laid_out: Vec<Range<usize>>,
    pub observations: Observations,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, options: &'a Options, schedule: TaskSchedule) -> Self {
        let library = &playc_syntax::library().program;
        Self {
            names: KeyInterner::new(),
            tasks: Tasks::new(schedule),
            streams: Streams::new(options.host),
            slots: [program, library].map(|tree| vec![0; tree.vars.len()]),
            stack_floor: stack_address() - playc_syntax::large_stack_bytes() / 8 * 7,
            ..Self::hollow(program, options)
        }
    }

    /// One that is cheap to make, and cannot run.
    pub fn hollow(program: &'a Program, options: &'a Options) -> Self {
        let mut heap = Heap::default();
        Self {
            program,
            options,
            realm: Realm::new(&mut heap),
            heap,
            names: KeyInterner::default(),
            tasks: Tasks::new(TaskSchedule::InOrder),
            streams: Streams::new(Host::Isolated),
            slots: Default::default(),
            thrown_at: None,
            joining: Vec::new(),
            record: RunNotes::default(),
            openness: OnceCell::new(),
            site_constants: FxHashMap::default(),
            services: Services::default(),
            stacks: Stacks::default(),
            stack_floor: 0,
            limit: options.fuel.unwrap_or(UNMETERED),
            depth: 0,
        }
    }

    pub fn openness(&self) -> &Openness {
        self.openness.get_or_init(|| Openness::of(self.program))
    }

    pub fn flag(&mut self, ambiguity: Ambiguity) {
        self.record.ambiguity.get_or_insert(ambiguity);
    }

    pub fn spend_steps(&mut self, steps: usize) -> Eval<()> {
        self.record.fuel.steps += steps as u64;
        if self.record.fuel.steps > self.limit.steps { Err(out_of_fuel()) } else { Ok(()) }
    }

    pub fn steps_left(&self) -> u64 {
        self.limit.steps.saturating_sub(self.record.fuel.steps)
    }

    /// Pays for reading through a string.
    pub fn spend_on_scan(&mut self, units: usize) -> Eval<()> {
        self.spend_steps(units / 16)
    }

    pub fn spend_bytes(&mut self, bytes: usize) -> Eval<()> {
        self.record.fuel.bytes += bytes as u64;
        if self.record.fuel.bytes > self.limit.bytes { Err(out_of_fuel()) } else { Ok(()) }
    }

    /// Pays for the holes of an array that gets longer, where compiled code allocates them: up to `longest_dense`, and
    /// much further in a program with tasks. The fuel that a program uses decides how long that code gets.
    pub fn spend_on_holes(&mut self, array: &Object, length: u32, longest_dense: u32) -> Eval<()> {
        let holes = length.saturating_sub(array.array_length().unwrap_or(length));
        let is_dense = || length <= longest_dense || length <= LONGEST_DENSE_WITH_TASKS && self.openness().starts_tasks;
        if holes > 0 && is_dense() { self.spend_bytes(holes as usize * SLOT_BYTES) } else { Ok(()) }
    }

    /// Runs `body` one call deeper.
    pub fn descend<T>(&mut self, body: impl FnOnce(&mut Self) -> Eval<T>) -> Eval<T> {
        if self.depth >= self.limit.depth || stack_address() < self.stack_floor {
            return Err(if self.options.fuel.is_some() { Ending::OutOfFuel } else { Ending::StackOverflow }.into());
        }
        self.depth += 1;
        self.record.fuel.depth = self.record.fuel.depth.max(self.depth);
        let result = body(self);
        self.depth -= 1;
        result
    }

    pub fn allocate(&mut self, prototype: Option<Object>, body: ObjectBody) -> Eval<Object> {
        self.spend_bytes(OBJECT_BYTES)?;
        Ok(Object::new(&mut self.heap, prototype, body))
    }

    pub fn allocate_builtin(&mut self, class: Builtin, body: ObjectBody) -> Eval<Object> {
        let prototype = self.prototype_of(class)?;
        let has_hidden_members =
            !matches!(class, Builtin::Object | Builtin::Function | Builtin::Coroutine(_) | Builtin::Array);
        let origin = has_hidden_members.then(|| prototype.clone());
        let object = self.allocate(Some(prototype), body)?;
        object.state_mut().origin = origin;
        Ok(object)
    }

    /// Throws an error of the runtime's own.
    pub fn throw<T>(&mut self, class: Builtin, message: impl Into<String>) -> Eval<T> {
        let error = self.allocate_builtin(class, ObjectBody::Plain)?;
        self.word_error(&error, Value::String(message.into().into()));
        Err(Abrupt::Throw(Box::new(error.into())))
    }

    /// Gives an error a message that no two engines agree on.
    pub fn word_error(&mut self, error: &Object, message: Value) {
        self.record.raised.insert(message.to_text().to_string());
        error.state_mut().insert(PropertyKey::MESSAGE, Property::hidden(PropertyContent::Wording(message)));
    }

    pub fn type_error<T>(&mut self, message: impl Into<String>) -> Eval<T> {
        self.throw(Builtin::TypeError, message)
    }
}

fn stack_address() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
