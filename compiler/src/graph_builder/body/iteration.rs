//! Iteration: by index over an array, and through a cursor over anything else. Each step tests which it is, so the
//! loop's body is built once, and the tests fold away where the subject's kind is proved.

use playc_syntax::Pause;

use super::BodyBuilder;
use super::call::CallArguments;
use super::exits::WayOut;
use super::flow::JoinLabel;
use super::values::Register;
use crate::graph_builder::keys::hidden;
use crate::ir::{Arithmetic, Bounds, Comparison, Constant, Kinds, MAX_LENGTH, NodeId, Op, Stamp};

#[derive(Clone, Copy)]
pub struct IterationSource {
    subject: NodeId,
    is_array: NodeId,
    cursor: NodeId,
    /// Stepping and closing then suspend the function.
    is_async: bool,
}

impl BodyBuilder<'_, '_> {
    pub fn open_source(&mut self, subject: NodeId) -> IterationSource {
        let closes = self.constant(Constant::Boolean(self.facts.program.tampering.closes_iterators()));
        let cursor_of = |body: &mut Self| body.call_helper("$cursorOf", &[subject, closes]);
        if !self.facts.openness().has_symbols {
            let is_array = self.has_kind(subject, Kinds::ARRAY);
            let cursor = self.choose(is_array, Self::undefined, cursor_of);
            return IterationSource { subject, is_array, cursor, is_async: false };
        }
        // An array may have an iterator of the program's. No cursor is an array, so one value serves as both.
        let (end, by_cursor, is_array) = (self.label(), self.label(), self.has_kind(subject, Kinds::ARRAY));
        self.jump_if(is_array, false, by_cursor);
        let by_index = self.call_helper("$iteratesByIndex", &[subject]);
        let by_index = self.truthy(by_index);
        self.leave_if(by_index, true, |body| body.jump_with(end, subject));
        self.bind(by_cursor);
        let cursor = cursor_of(self);
        let either = self.bind_with(end, cursor);
        IterationSource {
            subject: either,
            is_array: self.has_kind(either, Kinds::ARRAY),
            cursor: either,
            is_async: false,
        }
    }

    pub fn open_async_source(&mut self, subject: NodeId) -> IterationSource {
        let cursor = self.call_helper("$asyncCursorOf", &[subject]);
        IterationSource { subject: cursor, is_array: self.constant(Constant::Boolean(false)), cursor, is_async: true }
    }

    /// For an array without holes that the program has never seen.
    pub fn array_source(&mut self, array: NodeId) -> IterationSource {
        let subject = self.emit_as(Stamp::of(Kinds::ARRAY), Op::Narrow, &[array]);
        IterationSource {
            subject,
            is_array: self.constant(Constant::Boolean(true)),
            cursor: self.undefined(),
            is_async: false,
        }
    }

    /// An element of such an array, or `undefined`, whatever its prototypes hold.
    pub fn own_element(&mut self, source: IterationSource, index: usize) -> NodeId {
        let index = self.graph.number(index as f64);
        let is_inside = self.is_inside(source, index);
        self.choose(
            is_inside,
            |body| body.emit(Op::LoadElement(Bounds::Proven), &[source.subject, index]),
            Self::undefined,
        )
    }

    /// Builds code that may leave the source before its end, and closes the cursor on each way out of it.
    pub fn closing(&mut self, source: IterationSource, inside: impl FnOnce(&mut Self)) {
        let closes = source.is_async || self.facts.program.tampering.closes_iterators();
        if !closes || self.is(source.subject, Kinds::ARRAY) {
            return inside(self);
        }
        let completed = self.label();
        for (exit, label) in self.intercept_exits(completed, inside) {
            let value = self.arrive(label);
            self.close(source, exit == WayOut::Throw);
            self.exit(exit, value);
        }
        self.arrive(completed);
        self.close(source, false);
    }

    fn close(&mut self, source: IterationSource, is_throwing: bool) {
        self.choose(source.is_array, Self::undefined, |body| {
            if source.is_async {
                return body.suspend(Pause::closing(is_throwing), source.cursor);
            }
            let close = body.get_named(hidden("close"), &[source.cursor]);
            let is_throwing = body.constant(Constant::Boolean(is_throwing));
            body.call_value(close, source.cursor, CallArguments::Listed(vec![is_throwing]))
        });
    }

    /// Runs `each` on the values from index `first` on. It may change those registers, and jump to the label it gets.
    pub fn iterate(
        &mut self,
        source: IterationSource,
        first: NodeId,
        mut changes: Vec<(Register, Stamp)>,
        each: impl FnOnce(&mut Self, NodeId, JoinLabel),
    ) {
        let (counter, end) = (self.register(first), self.label());
        changes.push((counter, Stamp::integers(0.0, MAX_LENGTH)));
        let open = self.open_loop(changes);
        let from_array = |body: &mut Self| {
            let index = body.value_of(counter);
            let is_inside = body.is_inside(source, index);
            body.jump_if(is_inside, false, end);
            let next = body.index_after(index);
            body.values.set(counter, next);
            body.emit(Op::LoadElement(Bounds::Proven), &[source.subject, index])
        };
        let value = self.choose(source.is_array, from_array, |body| {
            let has_more = body.step(source, Vec::new());
            body.jump_if(has_more, false, end);
            body.current(source)
        });
        each(self, value, end);
        self.close_loop(open);
        self.bind(end);
    }

    pub fn append_all(&mut self, array: NodeId, source: IterationSource, first: NodeId) {
        let at_once = |body: &mut Self| body.ask_helper("$appendedAtOnce", &[array, source.subject, first]);
        let (is_done, end) = (self.choose(source.is_array, at_once, |_| source.is_array), self.label());
        self.jump_if(is_done, true, end);
        self.iterate(source, first, Vec::new(), |body, value, _| _ = body.emit(Op::Push, &[array, value]));
        self.bind(end);
    }

    /// The next value for a pattern, or `undefined`.
    pub fn take(&mut self, source: IterationSource, index: NodeId) -> NodeId {
        let from_array = |body: &mut Self| body.emit(Op::LoadElement(Bounds::Checked), &[source.subject, index]);
        self.choose(source.is_array, from_array, |body| {
            let has_more = body.step(source, Vec::new());
            body.choose(has_more, |body| body.current(source), Self::undefined)
        })
    }

    /// Passes over a value, which an iterator then need not give.
    pub fn skip(&mut self, source: IterationSource) -> NodeId {
        self.choose(source.is_array, Self::undefined, |body| {
            let skips = body.constant(Constant::Boolean(true));
            let has_more = body.step(source, vec![skips]);
            // A built-in iterator that serves as the cursor reads its array only now, which a getter can tell.
            body.choose(has_more, |body| body.current(source), Self::undefined)
        })
    }

    /// The index after this one. Once an array has run out it stays so, even if it grows.
    pub fn advance(&mut self, source: IterationSource, index: NodeId) -> NodeId {
        let in_array = |body: &mut Self| {
            let is_inside = body.is_inside(source, index);
            body.choose(is_inside, |body| body.index_after(index), |body| body.graph.number(MAX_LENGTH))
        };
        self.choose(source.is_array, in_array, |_| index)
    }

    fn is_inside(&mut self, source: IterationSource, index: NodeId) -> NodeId {
        let length = self.emit(Op::ArrayLength, &[source.subject]);
        self.emit(Op::Compare(Comparison::Less), &[index, length])
    }

    /// For an index that is inside the array.
    fn index_after(&mut self, index: NodeId) -> NodeId {
        let one = self.graph.number(1.0);
        self.emit_as(Stamp::integers(1.0, MAX_LENGTH), Op::Arithmetic(Arithmetic::Add), &[index, one])
    }

    fn step(&mut self, source: IterationSource, arguments: Vec<NodeId>) -> NodeId {
        let has_more = if source.is_async {
            self.suspend(Pause::Stepping, source.cursor)
        } else {
            let step = self.get_named(hidden("step"), &[source.cursor]);
            self.call_value(step, source.cursor, CallArguments::Listed(arguments))
        };
        self.truthy(has_more)
    }

    fn current(&mut self, source: IterationSource) -> NodeId {
        self.get_named(hidden("value"), &[source.cursor])
    }
}
