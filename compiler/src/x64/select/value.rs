//! Where values are, and conversions between representations.
//!
//! A node offers its value in each form that it comes in naturally, and in the representation that `unbox` gave it.
//! A user takes the form that it wants, or converts. Constants are made afresh for each use.

use regalloc2::RegClass;
use smallvec::SmallVec;

use super::Selector;
use crate::ir::{BlockId, Constant, Kinds, LARGEST_INT, NodeId, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::code::virtual_of;
use crate::x64::convert::{Literal, conversion, in_place};
use crate::x64::probe::Meaning;
use crate::x64::registers::class_of;
use crate::x64::template::*;

conditions! {
    "x64":
    CONSTANT_IS_WHOLE else "the constant has a fraction, or is too large";
    CONSTANT_IS_NOT_MINUS_ZERO else "the constant is -0";
    CONVERSION_DOMINATES else "the earlier conversion may not have run";
    INTEGER_IS_NOT_UNDEFINED else "the integer may stand for `undefined`";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Held(Repr),
    /// ToNumber of the value, but a NaN may be signaling. Arithmetic makes it quiet.
    Operand,
    /// The number as an integer, with `i64::MIN` for NaN.
    IntOrNan,
    /// The integer part of a number that is not negative.
    Floor,
    /// The low half is ToInt32 of the number.
    Wrapped,
    /// The number of an object's shape, and more than any such number for a primitive.
    Shape,
}

#[derive(Clone)]
pub enum Offered<'a> {
    Constant(&'a Constant),
    Forms(SmallVec<[(Form, Reg); 2]>),
}

/// What a node that defines nothing gives.
impl Default for Offered<'_> {
    fn default() -> Self {
        Self::Constant(&Constant::Undefined)
    }
}

/// A form that a user made, which later users nearby may share.
pub struct Converted {
    register: Reg,
    block: BlockId,
    calls: u32,
}

impl<'a> Selector<'a> {
    fn note(&mut self, register: Reg, node: NodeId, form: Form, is_converted: bool) {
        if let Some(notes) = &mut self.notes {
            let meaning = Meaning { node, form, since: self.node, is_converted };
            notes.meanings.entry(virtual_of(register)).or_default().push(meaning);
        }
    }

    pub(super) fn offer_for(&mut self, node: NodeId, form: Form, register: Reg) {
        self.note(register, node, form, false);
        match &mut self.values[node] {
            Offered::Forms(forms) => forms.push((form, register)),
            value => *value = Offered::Forms(SmallVec::from_iter([(form, register)])),
        }
    }

    pub(super) fn offer(&mut self, form: Form, register: Reg) {
        self.offer_for(self.node, form, register);
    }

    pub(super) fn define(&mut self, repr: Repr, register: Reg) {
        self.offer(Form::Held(repr), register);
    }

    pub(super) fn alias(&mut self, input: NodeId) {
        match self.values[input].clone() {
            Offered::Forms(forms) => forms.into_iter().for_each(|(form, register)| self.offer(form, register)),
            constant => self.values[self.node] = constant,
        }
    }

    /// Converts the current node to its own representation once, rather than at each use.
    pub(super) fn settle(&mut self) {
        let (node, repr) = (self.node, self.graph[self.node].repr);
        if repr != Repr::Boxed && self.constant(node).is_none() && !self.is_held_as(node, repr) {
            let register = self.get(node, repr);
            self.define(repr, register);
        }
    }

    pub(super) fn constant(&self, node: NodeId) -> Option<&'a Constant> {
        if let Offered::Constant(constant) = self.values[node] { Some(constant) } else { None }
    }

    pub(super) fn constant_number(&self, node: NodeId) -> Option<f64> {
        if let Some(Constant::Number(number)) = self.constant(node) { Some(*number) } else { None }
    }

    pub(super) fn constant_int(&self, node: NodeId) -> Option<i64> {
        let is_int = |number: &f64| {
            requires!(
                CONSTANT_IS_WHOLE = number.abs() <= LARGEST_INT && number.fract() == 0.0,
                CONSTANT_IS_NOT_MINUS_ZERO = *number != 0.0 || number.is_sign_positive(),
            )
        };
        self.constant_number(node).filter(is_int).map(|number| number as i64)
    }

    pub(super) fn literal(&mut self, node: NodeId, repr: Repr) -> Option<Literal> {
        self.constant(node).map(|constant| Literal::new(constant, repr, &mut self.symbols))
    }

    pub(super) fn form(&self, node: NodeId, wanted: Form) -> Option<Reg> {
        let Offered::Forms(forms) = &self.values[node] else { return None };
        forms.iter().find(|(form, _)| *form == wanted).map(|&(_, register)| register)
    }

    pub(super) fn is_held_as(&self, node: NodeId, repr: Repr) -> bool {
        self.form(node, Form::Held(repr)).is_some()
    }

    pub(super) fn is_int(&self, node: NodeId) -> bool {
        self.is_held_as(node, Repr::Int) || self.constant_int(node).is_some()
    }

    /// The form of a node that is cheapest to convert to `wanted`. The node is no constant.
    pub(super) fn nearest(&self, node: NodeId, wanted: Repr) -> (Repr, Reg) {
        let order = [wanted, Repr::Double, Repr::Boxed, Repr::Int, Repr::Object, Repr::String, Repr::Bool];
        let held = |repr| self.form(node, Form::Held(repr)).map(|register| (repr, register));
        order.into_iter().find_map(held).expect("a value has a representation")
    }

    /// A form that the node offers, or that `make` derives here or did a short way back.
    pub(super) fn derive(&mut self, node: NodeId, form: Form, make: impl FnOnce(&mut Self) -> Reg) -> Reg {
        let is_near = |earlier: &&Converted| {
            earlier.calls == self.calls
                && self.loops.innermost(earlier.block) == self.loops.innermost(self.block)
                && requires!(CONVERSION_DOMINATES = self.cfg.dominates(earlier.block, self.block))
        };
        let earlier = || self.converted.get(&(node, form)).filter(is_near).map(|earlier| earlier.register);
        if let Some(register) = self.form(node, form).or_else(earlier) {
            return register;
        }
        let register = make(self);
        self.note(register, node, form, true);
        if self.constant(node).is_none() {
            self.converted.insert((node, form), Converted { register, block: self.block, calls: self.calls });
        }
        register
    }

    pub(super) fn get(&mut self, node: NodeId, repr: Repr) -> Reg {
        self.get_knowing(node, repr, self.needs_undefined(node, repr))
    }

    /// Whether a conversion to `repr` must look for the integer that stands for `undefined`.
    pub(super) fn needs_undefined(&self, node: NodeId, repr: Repr) -> bool {
        let may_be = self.stamp(node).may_be(Kinds::UNDEFINED);
        let is_asked = repr != Repr::Int && self.is_held_as(node, Repr::Int);
        if is_asked { !requires!(INTEGER_IS_NOT_UNDEFINED = !may_be) } else { may_be }
    }

    fn get_knowing(&mut self, node: NodeId, repr: Repr, may_be_undefined: bool) -> Reg {
        self.derive(node, Form::Held(repr), |this| match this.literal(node, repr) {
            Some(literal) => this.load(literal, class_of(repr)),
            None => this.hoisted_conversion(node, repr, may_be_undefined).unwrap_or_else(|| {
                let (from, source) = this.nearest(node, repr);
                this.convert(from, source, repr, may_be_undefined)
            }),
        })
    }

    pub(super) fn load(&mut self, literal: Literal, class: RegClass) -> Reg {
        let out = self.code.register(class);
        self.code.push(literal.load(out));
        out
    }

    pub(super) fn convert(&mut self, from: Repr, source: Reg, to: Repr, may_be_undefined: bool) -> Reg {
        if from == to {
            return source;
        }
        let changed = self.code.copy_of(source);
        if let Some(change) = in_place(from, to, changed) {
            self.code.push(change);
            return changed;
        }
        let out = self.code.register(class_of(to));
        if (from, to) == (Repr::Int, Repr::Double) && may_be_undefined {
            let undefined = self.code.label();
            let fast = asm!("cmp $1,{source}; jo {undefined}; {}", conversion(from, source, to, out, false));
            self.push_paths(fast, undefined, asm!("movsd {UNDEFINED},{out}"));
        } else {
            self.code.push(conversion(from, source, to, out, may_be_undefined));
        }
        out
    }

    /// The double of a node that is a number here.
    pub(super) fn number(&mut self, node: NodeId) -> Reg {
        self.get_knowing(node, Repr::Double, false)
    }

    /// The same, for an instruction that makes a signaling NaN quiet or does not pass it on.
    pub(super) fn operand(&mut self, node: NodeId) -> Reg {
        self.form(node, Form::Operand).unwrap_or_else(|| self.number(node))
    }

    pub(super) fn operand_source(&mut self, node: NodeId) -> SourceOperand {
        match self.literal(node, Repr::Double) {
            Some(Literal::Bits(bits)) => SourceOperand::Word(Word(bits)),
            _ => SourceOperand::Register(self.operand(node)),
        }
    }

    /// A number as it is, and anything else as a NaN.
    pub(super) fn any_as_double(&mut self, node: NodeId) -> Reg {
        if self.stamp(node).is(Kinds::NUMBER | Kinds::UNDEFINED) {
            return self.form(node, Form::Operand).unwrap_or_else(|| self.get(node, Repr::Double));
        }
        let boxed = self.get(node, Repr::Boxed);
        self.convert(Repr::Boxed, boxed, Repr::Double, false)
    }

    /// For an integer instruction.
    pub(super) fn source(&mut self, node: NodeId, repr: Repr) -> SourceOperand {
        match self.literal(node, repr) {
            Some(Literal::Bits(bits)) => SourceOperand::of_bits(bits),
            Some(Literal::Boxed(address, _)) => SourceOperand::At(address),
            _ => SourceOperand::Register(self.get(node, repr)),
        }
    }

    /// Puts a constant second.
    pub(super) fn commute(&self, left: NodeId, right: NodeId) -> (NodeId, NodeId) {
        if self.constant(left).is_some() { (right, left) } else { (left, right) }
    }
}
