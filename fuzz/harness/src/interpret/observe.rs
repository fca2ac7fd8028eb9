//! Lets an observer follow a run node by node, and see values as the probes of native code report them.

use std::ops::ControlFlow;

use cranelift_entity::EntityRef;
use playc::internals::ir::{FunctionId, NodeId, Repr};
use playc_runtime::abi::{self, trace};

use super::heap::{Datum, Object, Value};
use super::{Machine, Run, Stop};

pub trait Observer {
    /// It may end the run.
    fn visit(&mut self, scene: &mut Scene) -> ControlFlow<()>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Before,
    After,
    /// The node has thrown, or ended the program.
    Abandoned,
}

pub struct Scene<'a, 'm> {
    pub function: FunctionId,
    pub node: NodeId,
    pub moment: Moment,
    machine: &'a Machine<'m>,
    values: &'a mut [Datum],
}

impl Machine<'_> {
    pub(super) fn show(&mut self, function: FunctionId, node: NodeId, moment: Moment, values: &mut [Datum]) -> Run<()> {
        let Some(observer) = self.observer.take() else { return Ok(()) };
        if observer.visit(&mut Scene { function, node, moment, machine: self, values }).is_break() {
            return Err(Stop::OutOfFuel);
        }
        self.observer = Some(observer);
        Ok(())
    }
}

/// Boxed, with the [`trace::string_word`] of a string, and an object's number for its address. Nothing if it is unset,
/// or a symbol.
fn boxed(datum: &Datum) -> Option<u64> {
    Some(match datum.value() {
        Err(_) => return datum.is_hole().then_some(abi::HOLE),
        Ok(Value::Undefined) => abi::UNDEFINED,
        Ok(Value::Null) => abi::NULL,
        Ok(Value::Boolean(truth)) => abi::FALSE + u64::from(truth),
        Ok(Value::Number(number)) => number.to_bits(),
        Ok(Value::String(text)) => trace::string_word(text.len(), || abi::string_hash(text.units().iter().copied())),
        Ok(Value::Symbol(_) | Value::BigInt(_)) => return None,
        Ok(Value::Object(object)) => abi::TAG_OBJECT << abi::TAG_SHIFT | object.index() as u64,
    })
}

impl Scene<'_, '_> {
    /// The latest value of a node of the running function.
    pub fn value(&self, node: NodeId) -> Option<u64> {
        boxed(&self.values[node.index()])
    }

    pub fn describe(&self, node: NodeId) -> String {
        self.machine.describe(&self.values[node.index()])
    }

    /// Gives the running node another result.
    pub fn overrule(&mut self, number: f64) {
        self.values[self.node.index()] = number.into();
    }

    fn object(&self, node: NodeId) -> Option<Object> {
        self.values[node.index()].as_object()
    }

    /// The answer to [`trace::Ask::Slots`], unless a slot is unset or has a form that the runtime does not read.
    pub fn slots(&self, node: NodeId) -> Option<u64> {
        let (machine, object) = (self.machine, self.object(node)?);
        let slots = machine.heap[object].slots.iter().zip(&machine.shape(object).slots).map(|(entry, slot)| {
            let is_read = !matches!(machine.module.fields[slot.field].holder.repr, Repr::Bool | Repr::Unused);
            boxed(&entry.datum).filter(|_| is_read)
        });
        slots.collect::<Option<Vec<_>>>().map(trace::digest)
    }

    /// The answer to [`trace::Ask::Elements`].
    pub fn elements(&self, node: NodeId) -> Option<u64> {
        let (heap, object) = (&self.machine.heap, self.object(node)?);
        let loaded = heap[object].window.map(|window| (0..window.length).map(|at| window.load(heap, at)).collect());
        let elements = loaded.as_ref().unwrap_or(&heap[object].elements).iter();
        // The runtime may keep such an array in a table.
        let may_be_sparse = self.machine.module.sites[heap[object].site].may_be_sparse;
        if heap[object].overhang > 0 || may_be_sparse && elements.clone().take(trace::MOST_ELEMENTS).any(Datum::is_hole)
        {
            return None;
        }
        if elements.len() > trace::MOST_ELEMENTS {
            return Some(elements.len() as u64);
        }
        elements.map(boxed).collect::<Option<Vec<_>>>().map(trace::digest)
    }
}
