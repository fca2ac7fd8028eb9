//! The iterator protocol.

use playc_syntax::{Pause, WellKnown};

use crate::machine::{Abrupt, Eval, Machine};
use crate::model::{OPEN, Object, Property, PropertyKey, Value};
use crate::property::Lookup;
use crate::realm::{Builtin, Original};

/// An iteration in progress.
pub(super) enum IterationState {
    /// An array iterator that nothing has seen, and whose `next` is the library's.
    Array(Object, u32),
    Protocol {
        iterator: Value,
        next: Value,
    },
    /// The library's cursor for `for await`.
    Awaiting(Value),
    /// Also once the iterator has thrown.
    Done,
}

impl Machine<'_> {
    /// Lends out an iterator, and closes it unless it has come to its end.
    pub(super) fn iterate<T>(
        &mut self,
        iterable: &Value,
        consume: impl FnOnce(&mut Self, &mut IterationState) -> Eval<T>,
    ) -> Eval<T> {
        self.start_iteration(iterable).and_then(|state| self.consume(state, consume))
    }

    pub(super) fn iterate_awaiting<T>(
        &mut self,
        iterable: &Value,
        consume: impl FnOnce(&mut Self, &mut IterationState) -> Eval<T>,
    ) -> Eval<T> {
        let cursor = self.call_helper("$asyncCursorOf", vec![iterable.clone()])?;
        self.consume(IterationState::Awaiting(cursor), consume)
    }

    fn consume<T>(
        &mut self,
        mut state: IterationState,
        consume: impl FnOnce(&mut Self, &mut IterationState) -> Eval<T>,
    ) -> Eval<T> {
        let result = consume(self, &mut state);
        if let Err(Abrupt::End(_)) = result {
            return result;
        }
        let thrown_at = self.thrown_at.take();
        let is_throwing = matches!(result, Err(Abrupt::Throw(_)));
        match self.close(state) {
            // An exception in flight wins over one from closing.
            Err(Abrupt::Throw(_)) if is_throwing => {}
            closed => closed?,
        }
        self.thrown_at = thrown_at;
        result
    }

    fn start_iteration(&mut self, iterable: &Value) -> Eval<IterationState> {
        let method = self.get(iterable, PropertyKey::of(WellKnown::Iterator))?;
        if let Some(array) = iterable.as_object().filter(|array| array.array_length().is_some())
            && method.as_object() == Some(&self.original(Original::ArrayValues)?)
        {
            let (iterators, next) = (self.prototype_of(Builtin::ArrayIterator)?, self.original(Original::ArrayNext)?);
            if self.own_value(&iterators, PropertyKey::NEXT).is_some_and(|found| found.as_object() == Some(&next)) {
                return Ok(IterationState::Array(array.clone(), 0));
            }
        }
        let iterator = self.call(&method, iterable.clone(), Vec::new())?;
        self.require_object(&iterator, "An iterator")?;
        Ok(IterationState::Protocol { next: self.get(&iterator, PropertyKey::NEXT)?, iterator })
    }

    fn require_object(&mut self, value: &Value, what: &str) -> Eval<()> {
        if value.as_object().is_some() { Ok(()) } else { self.type_error(format!("{what} is not an object")) }
    }

    fn close(&mut self, state: IterationState) -> Eval<()> {
        let iterator = match state {
            IterationState::Done => return Ok(()),
            IterationState::Awaiting(cursor) => return self.suspend(Pause::Closing, cursor).map(drop),
            IterationState::Protocol { iterator, .. } => iterator,
            IterationState::Array(array, index) => {
                let iterators = self.prototype_of(Builtin::ArrayIterator)?;
                if let Lookup::Absent = self.lookup(&iterators, PropertyKey::RETURN)? {
                    return Ok(());
                }
                self.array_iterator_at(array, index)?
            }
        };
        let method = self.get(&iterator, PropertyKey::RETURN)?;
        if method.is_nullish() {
            return Ok(());
        }
        let result = self.call(&method, iterator, Vec::new())?;
        self.require_object(&result, "The result of an iterator")
    }

    fn array_iterator_at(&mut self, array: Object, index: u32) -> Eval {
        let values = self.original(Original::ArrayValues)?;
        let iterator = self.call(&values.into(), array.into(), Vec::new())?;
        let (object, last) = (iterator.as_object().expect("an iterator is an object"), f64::from(index) - 1.0);
        self.own_store(object, self.names.internal("index"), Property::data(last, OPEN))?;
        Ok(iterator)
    }

    pub(super) fn advance(&mut self, state: &mut IterationState) -> Eval<Option<Value>> {
        self.step(state, true)
    }

    /// An elision does not read the value.
    pub(super) fn step(&mut self, state: &mut IterationState, reads_value: bool) -> Eval<Option<Value>> {
        self.spend_steps(1)?;
        let result = self.next_value(state, reads_value);
        if !matches!(result, Ok(Some(_))) {
            *state = IterationState::Done;
        }
        result
    }

    fn next_value(&mut self, state: &mut IterationState, reads_value: bool) -> Eval<Option<Value>> {
        match state {
            IterationState::Array(array, index) if self.own_length(array).is_some_and(|length| *index < length) => {
                *index += 1;
                self.get(&array.clone().into(), PropertyKey::Index(*index - 1)).map(Some)
            }
            IterationState::Protocol { iterator, next } => {
                let result = self.call(next, iterator.clone(), Vec::new())?;
                self.require_object(&result, "The result of an iterator")?;
                if self.get(&result, PropertyKey::DONE)?.is_truthy() {
                    return Ok(None);
                }
                if reads_value { self.get(&result, PropertyKey::VALUE).map(Some) } else { Ok(Some(Value::Undefined)) }
            }
            IterationState::Awaiting(cursor) => {
                let has_more = self.suspend(Pause::Stepping, cursor.clone())?.is_truthy();
                has_more.then(|| self.get(cursor, self.names.internal("value"))).transpose()
            }
            IterationState::Array(..) | IterationState::Done => Ok(None),
        }
    }

    pub(super) fn drain(&mut self, state: &mut IterationState) -> Eval<Vec<Value>> {
        std::iter::from_fn(|| self.advance(state).transpose()).collect()
    }

    /// All that an iterable gives.
    pub(super) fn values_of(&mut self, iterable: &Value) -> Eval<Vec<Value>> {
        self.iterate(iterable, Self::drain)
    }
}
