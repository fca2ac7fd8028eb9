//! Moves what only the back end sees out of innermost loops: conversions, and loads from an array's header.

use playc_runtime::abi::{ARRAY_DATA, ARRAY_LENGTH, TAG_OBJECT, TAG_SHIFT};
use rustc_hash::FxHashMap;

use super::Selector;
use crate::ir::{BlockId, Effects, Kinds, LoopId, Memory, NodeId, Op, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::code::CodeBlock;
use crate::x64::template::*;

conditions! {
    "x64":
    ELEMENTS_STAY_IN_PLACE else "the loop may change the length of an array";
    ARRAY_IS_NOT_NULLISH else "before the loop the value may be nullish";
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wanted {
    Conversion { repr: Repr, may_be_undefined: bool },
    Elements,
    Length,
}

/// The innermost loop that is being selected, if it makes no call that would overwrite the registers.
pub struct Hoisting {
    id: LoopId,
    /// Where the way in ends.
    preheader: CodeBlock,
    may_move_elements: bool,
    hoisted: FxHashMap<(NodeId, Wanted), Reg>,
}

impl Selector<'_> {
    /// Follows a jump from the current block.
    pub(super) fn prepare_hoisting(&mut self, from: BlockId) {
        let (graph, to) = (self.graph, self.graph.successors(from)[0]);
        let is_entered = |&id: &LoopId| self.loops.all[id].preheader == from && self.loops.all[id].is_innermost;
        let Some(id) = self.loops.innermost(to).filter(is_entered) else { return };
        let nodes = || self.loops.all[id].blocks.iter().flat_map(|&block| graph.nodes(block));
        let effects = nodes().fold(Effects::NONE, |all, node| all | self.module.effects(graph, node));
        if !nodes().any(|node| matches!(graph[node].op, Op::Invoke(_) | Op::Call)) {
            let may_move_elements = effects.writes.overlaps(Memory::LENGTHS);
            let hoisting =
                Hoisting { id, preheader: self.code.current_block(), may_move_elements, hoisted: FxHashMap::default() };
            self.hoistings.insert(id, hoisting);
        }
    }

    /// The current loop, and the node before it that has the same value.
    fn invariant(&self, mut node: NodeId) -> Option<(&Hoisting, NodeId)> {
        let hoisting = self.hoistings.get(&self.loops.innermost(self.block)?).filter(|_| !self.is_compact)?;
        while self.loops.innermost(self.graph.block_of(node)) == Some(hoisting.id) {
            matches!(self.graph[node].op, Op::Narrow | Op::Check(_)).then_some(())?;
            node = self.graph.input(node, 0);
        }
        self.constant(node).is_none().then_some((hoisting, node))
    }

    fn hoist(&mut self, node: NodeId, wanted: Wanted, make: impl FnOnce(&mut Self, NodeId) -> Reg) -> Option<Reg> {
        let (hoisting, node) = self.invariant(node)?;
        if let Some(&register) = hoisting.hoisted.get(&(node, wanted)) {
            return Some(register);
        }
        let (id, here) = (hoisting.id, self.code.current_block());
        self.code.switch_to(hoisting.preheader);
        let origin = self.code.origin.take();
        let register = make(self, node);
        self.code.origin = origin;
        self.code.switch_to(here);
        self.hoistings.get_mut(&id)?.hoisted.insert((node, wanted), register);
        Some(register)
    }

    /// A conversion reads no memory, so it is harmless even if the value proves to be of another kind.
    pub(super) fn hoisted_conversion(&mut self, node: NodeId, repr: Repr, may_be_undefined: bool) -> Option<Reg> {
        self.hoist(node, Wanted::Conversion { repr, may_be_undefined }, |this, node| {
            let (from, source) = this.nearest(node, repr);
            this.convert(from, source, repr, may_be_undefined)
        })
    }

    /// The address keeps the elements' memory alive, but not what they point to.
    pub(super) fn hoisted_elements(&mut self, array: NodeId) -> Option<Reg> {
        self.hoisted_header(array, Wanted::Elements, |pointer, out| asm!("mov {ARRAY_DATA}({pointer}),{out}"))
    }

    pub(super) fn hoisted_length(&mut self, array: NodeId) -> Option<Reg> {
        self.hoisted_header(array, Wanted::Length, |pointer, out| asm!("mov {ARRAY_LENGTH}({pointer}),{out:32}"))
    }

    /// Before the loop the value may still be nullish, as the row in `grid[y][x]` is. The loop then never uses the result.
    fn hoisted_header(&mut self, array: NodeId, wanted: Wanted, load: fn(Reg, Reg) -> Template) -> Option<Reg> {
        let (hoisting, before) = self.invariant(array)?;
        let stamp = self.stamp(before);
        let kinds = stamp.kinds() - Kinds::NULLISH;
        let stays = || requires!(ELEMENTS_STAY_IN_PLACE = !hoisting.may_move_elements);
        (kinds == Kinds::TYPED || kinds == Kinds::ARRAY && stays()).then_some(())?;
        let pointer = self.hoisted_conversion(before, Repr::Object, false)?;
        self.hoist(before, wanted, |this, _| {
            let out = this.code.general();
            if !requires!(ARRAY_IS_NOT_NULLISH = !stamp.may_be(Kinds::NULLISH)) {
                let (from, source) = this.nearest(before, Repr::Boxed);
                let (boxed, skip) = (this.convert(from, source, Repr::Boxed, true), this.code.label());
                let test = asm!("mov {boxed:#},%r11; shr ${TAG_SHIFT},%r11; cmp ${TAG_OBJECT},%r11d");
                emit!(this, "{test}; jne {skip}; {}; {skip}:", load(pointer, out));
            } else {
                this.code.push(load(pointer, out));
            }
            out
        })
    }
}
