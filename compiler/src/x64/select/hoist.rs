//! Carries out what the pass `hoist` has marked: writes conversions, and loads from an array's header, before a loop.

use playc_runtime::abi::{ARRAY_DATA, ARRAY_LENGTH, TAG_OBJECT, TAG_SHIFT};

use super::Selector;
use crate::ir::{Kinds, LoopId, NodeId, Repr};
use crate::opt::value_before;
use crate::tuning::{conditions, requires};
use crate::x64::template::*;

conditions! {
    "x64":
    ARRAY_IS_NOT_NULLISH else "before the loop the value may be nullish";
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hoisted {
    Conversion { repr: Repr, may_be_undefined: bool },
    Elements,
    Length,
}

impl Selector<'_> {
    /// The current loop, and the node before it that has the same value.
    fn invariant(&self, node: NodeId) -> Option<(LoopId, NodeId)> {
        let id = self.loops.innermost(self.block).filter(|&id| self.loops.all[id].is_innermost && !self.is_compact)?;
        let before = value_before(self.graph, self.loops, id, node)?;
        self.constant(before).is_none().then_some((id, before))
    }

    /// Has `make` write at the end of the way into the loop, unless it has before.
    fn hoist(&mut self, id: LoopId, node: NodeId, wanted: Hoisted, make: impl FnOnce(&mut Self) -> Reg) -> Reg {
        if let Some(&register) = self.hoisted.get(&(id, node, wanted)) {
            return register;
        }
        let here = self.code.current_block();
        self.code.switch_to(self.ends[self.loops.all[id].preheader]);
        let origin = self.code.origin.take();
        let register = make(self);
        self.code.origin = origin;
        self.code.switch_to(here);
        self.hoisted.insert((id, node, wanted), register);
        register
    }

    fn convert_before(&mut self, id: LoopId, node: NodeId, repr: Repr, may_be_undefined: bool) -> Reg {
        self.hoist(id, node, Hoisted::Conversion { repr, may_be_undefined }, |this| {
            let (from, source) = this.nearest(node, repr);
            this.convert(from, source, repr, may_be_undefined)
        })
    }

    pub(super) fn hoisted_conversion(&mut self, node: NodeId, repr: Repr, may_be_undefined: bool) -> Option<Reg> {
        let (id, before) = self.invariant(node)?;
        let way_in = self.graph.terminator(self.loops.all[id].preheader);
        self.graph[way_in].hoists.then(|| self.convert_before(id, before, repr, may_be_undefined))
    }

    /// The address keeps the elements' memory alive, but not what they point to.
    pub(super) fn hoisted_elements(&mut self, array: NodeId) -> Option<Reg> {
        self.hoisted_header(array, Hoisted::Elements, |pointer, out| asm!("mov {ARRAY_DATA}({pointer}),{out}"))
    }

    pub(super) fn hoisted_length(&mut self, array: NodeId) -> Option<Reg> {
        self.hoisted_header(array, Hoisted::Length, |pointer, out| asm!("mov {ARRAY_LENGTH}({pointer}),{out:32}"))
    }

    /// If the value is nullish before the loop, the loop never uses the result.
    fn hoisted_header(&mut self, array: NodeId, wanted: Hoisted, load: fn(Reg, Reg) -> Template) -> Option<Reg> {
        let (id, before) = self.invariant(array).filter(|_| self.graph[self.node].hoists)?;
        let pointer = self.convert_before(id, before, Repr::Object, false);
        Some(self.hoist(id, before, wanted, |this| {
            let out = this.code.general();
            if !requires!(ARRAY_IS_NOT_NULLISH = !this.stamp(before).may_be(Kinds::NULLISH)) {
                let (from, source) = this.nearest(before, Repr::Boxed);
                let (boxed, skip) = (this.convert(from, source, Repr::Boxed, true), this.code.label());
                let test = asm!("mov {boxed:#},%r11; shr ${TAG_SHIFT},%r11; cmp ${TAG_OBJECT},%r11d");
                emit!(this, "{test}; jne {skip}; {}; {skip}:", load(pointer, out));
            } else {
                this.code.push(load(pointer, out));
            }
            out
        }))
    }
}
