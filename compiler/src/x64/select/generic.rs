//! JavaScript's own operations, on values of which too little is known.

use playc_runtime::abi::{self, Entry};
use playc_syntax::ast::BinaryOp;

use super::Selector;
use super::call::Argument;
use super::value::Form;
use crate::ir::{FunctionTrait, KeyId, Kinds, NodeId, Op, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::data::flag_of;
use crate::x64::symbol::{Symbol, UNBOXED};
use crate::x64::template::*;

conditions! {
    "x64":
    IS_NUMBER_ALREADY else "the value may be no number";
    BIT_IS_THE_NUMBER else "the value may be no boolean";
    OTHER_VALUES_ARE_NAN else "the value may be one whose number is not NaN";
    KEY_IS_PRIMITIVE else "the key may be an object";
    CACHED_IS_OBJECT else "the value may be a primitive";
    FLAGS_EXIST else "the value may be a primitive";
}

impl Selector<'_> {
    /// Runs `fast`, which jumps to `slow` to have the runtime compute `out` from the node's inputs.
    fn with_fallback(&mut self, fast: Template, slow: Label, entry: Entry, out: Reg) {
        self.or_call(fast, slow, entry, &self.inputs(), out);
    }

    fn or_call(&mut self, fast: Template, slow: Label, entry: Entry, arguments: &[Argument], out: Reg) {
        let catches = entry.throws() && self.handler().is_some();
        let call = self.stub_call(entry, arguments);
        let status = if catches { asm!("test %rsp,%rsp") } else { Template::EMPTY };
        let template = self.paths(asm!("{fast}; {status}"), slow, asm!("{call}; movq %r11,{out}"));
        self.code.push(template).matters |= catches;
        if catches {
            self.catch();
        }
    }

    /// Whether to test inline for numbers.
    fn expects_numbers(&self) -> bool {
        !self.is_compact && self.graph.inputs(self.node).iter().all(|&input| self.stamp(input).may_be(Kinds::NUMBER))
    }

    pub(super) fn make_number(&mut self, input: NodeId, entry: Entry) {
        let stamp = self.stamp(input);
        if requires!(IS_NUMBER_ALREADY = stamp.is(Kinds::NUMBER)) {
            self.alias(input);
        } else if stamp.may_be(Kinds::BOOLEAN) && requires!(BIT_IS_THE_NUMBER = stamp.is(Kinds::BOOLEAN)) {
            let bit = self.get(input, Repr::Bool);
            self.define(Repr::Int, bit);
        } else if requires!(OTHER_VALUES_ARE_NAN = stamp.is(Kinds::NUMBER | Kinds::UNDEFINED)) {
            let operand = self.any_as_double(input);
            let quiet = self.code.copy_of(operand);
            emit!(self, "mulsd {},{quiet}", Word::double(1.0));
            self.define(Repr::Double, quiet);
            self.offer(Form::Operand, operand);
            if let Some(integer) = self.form(input, Form::Held(Repr::Int)) {
                self.offer(Form::IntOrNan, integer);
            }
        } else if self.expects_numbers() {
            let (boxed, out, slow) = (self.get(input, Repr::Boxed), self.code.float(), self.code.label());
            self.with_fallback(asm!("movq {boxed:#},{out}; ucomisd {out},{out}; jp {slow}"), slow, entry, out);
            self.define(Repr::Double, out);
        } else {
            self.call_with_inputs(entry);
        }
    }

    pub(super) fn make_key(&mut self, input: NodeId) {
        if requires!(KEY_IS_PRIMITIVE = !self.stamp(input).may_be(Kinds::OBJECT)) {
            return self.alias(input);
        }
        let (test, boxed) = (self.is_of_kinds(input, Kinds::OBJECT), self.get(input, Repr::Boxed));
        let (out, slow) = (self.code.general(), self.code.label());
        let fast = asm!("{}; j{} {slow}; mov {boxed:#},{out}", test.template, test.condition);
        self.with_fallback(fast, slow, Entry::ToKey, out);
        self.define(Repr::Boxed, out);
    }

    /// A sum that is not NaN had two numbers for inputs.
    pub(super) fn generic_add(&mut self, left: NodeId, right: NodeId) {
        if !self.expects_numbers() {
            return self.call_with_inputs(Entry::Add);
        }
        let (first, second) = (self.any_as_double(left), self.any_as_double(right));
        let (out, slow) = (self.code.general(), self.code.label());
        let sum = asm!("movaps {first},%xmm15; addsd {second:#},%xmm15");
        self.with_fallback(asm!("{sum}; ucomisd %xmm15,%xmm15; jp {slow}; movq %xmm15,{out}"), slow, Entry::Add, out);
        self.define(Repr::Boxed, out);
    }

    pub(super) fn generic_compare(&mut self, op: BinaryOp, left: NodeId, right: NodeId) {
        let (entry, condition) = match op {
            BinaryOp::Less => (Entry::Less, Flag::Below),
            BinaryOp::LessEqual => (Entry::LessEqual, Flag::BelowEqual),
            BinaryOp::Greater => (Entry::Greater, Flag::Above),
            BinaryOp::GreaterEqual => (Entry::GreaterEqual, Flag::AboveEqual),
            _ => (Entry::LooseEqual, Flag::Equal),
        };
        if !self.expects_numbers() {
            return self.call_with_inputs(entry);
        }
        let (first, second) = (self.any_as_double(left), self.any_as_double(right));
        let (out, slow) = (self.code.general(), self.code.label());
        let answer = asm!("set{condition} {out:8}; movzbl {out:8},{out:32}; or {FALSE},{out}");
        self.with_fallback(asm!("ucomisd {second:#},{first}; jp {slow}; {answer}"), slow, entry, out);
        self.define(Repr::Boxed, out);
    }

    /// The stub has a fast path for the elements of arrays.
    pub(super) fn keyed(&mut self, entry: Entry) {
        let may_be = |index, kinds| self.stamp(self.graph.input(self.node, index)).may_be(kinds);
        if may_be(0, Kinds::ARRAY) && may_be(1, Kinds::NUMBER) {
            self.call_through_stub(entry, &self.inputs());
        } else {
            self.call_with_inputs(entry);
        }
    }

    pub(super) fn key(&mut self, key: KeyId) -> Argument {
        Argument::String(self.symbols.key(self.module, key))
    }

    fn cache(&mut self, key: KeyId, stores: bool) -> Argument {
        Argument::Cache(self.symbols.address(Symbol::Cache(self.function, key, stores)))
    }

    pub(super) fn get_named(&mut self, key: KeyId, inputs: &[NodeId]) {
        let (entry, last) = match *inputs {
            [_, receiver] => (Entry::GetSuper, receiver.into()),
            _ => (Entry::GetNamed, self.cache(key, false)),
        };
        let arguments = [inputs[0].into(), self.key(key), last];
        match last {
            Argument::Cache(cache) if self.expects_own_property(inputs[0]) => {
                self.get_cached(inputs[0], cache, &arguments);
            }
            _ => self.call(entry, &arguments),
        }
    }

    /// What inference has left generic is mostly a field of data. A method is inherited, which the runtime finds sooner
    /// without a stub.
    fn expects_own_property(&self, object: NodeId) -> bool {
        let calls_it = |user: NodeId| self.graph[user].op == Op::Call && self.graph.input(user, 0) == self.node;
        self.module.specialized
            && !self.is_compact
            && self.stamp(object).may_be(Kinds::PLAIN)
            && !self.graph.users(self.node).into_iter().any(calls_it)
    }

    /// Tests the [cache](abi::EMPTY_CACHE) against the object, and then against its annex.
    fn get_cached(&mut self, object: NodeId, cache: Address, arguments: &[Argument]) {
        let (holder, out) = (self.code.general(), self.code.general());
        let (slow, found, word) = (self.code.label(), self.code.label(), Operand::At(cache, UNBOXED));
        let start = match requires!(CACHED_IS_OBJECT = self.stamp(object).is(Kinds::OBJECT)) {
            true => asm!("mov {},{holder}", self.get(object, Repr::Object)),
            false => {
                let boxed = self.get(object, Repr::Boxed);
                asm!("mov {boxed:#},{holder}; xor {OBJECT_TAG},{holder}; cmp {POINTER_MASK},{holder}; ja {slow}")
            }
        };
        let fast = asm!(
            "{start}; mov {word},%r11; cmp ({holder}),%r11d; je {found}; mov {}({holder}),{holder}; test {holder},{holder}; \
             jz {slow}; cmp ({holder}),%r11d; jne {slow}; {found}:; shr $32,%r11; mov ({holder},%r11,1),{out}; \
             cmp {HOLE},{out}; je {slow}",
            abi::EXTRA
        );
        self.or_call(fast, slow, Entry::GetNamed, arguments, out);
        self.define(Repr::Boxed, out);
    }

    pub(super) fn set_named(&mut self, key: KeyId, object: NodeId, value: NodeId) {
        let arguments = [object.into(), self.key(key), value.into(), self.cache(key, true)];
        self.call(Entry::SetNamed, &arguments);
    }

    pub(super) fn define_named(&mut self, key: KeyId, enumerable: bool, object: NodeId, value: NodeId) {
        let arguments = [object.into(), self.key(key), value.into()];
        self.call(if enumerable { Entry::Define } else { Entry::DefineHidden }, &arguments);
    }

    pub(super) fn has_private(&mut self, key: KeyId, object: NodeId) {
        let arguments = [object.into(), self.key(key)];
        self.call(Entry::Has, &arguments);
    }

    pub(super) fn has_trait(&mut self, wanted: FunctionTrait, input: NodeId) {
        self.call(Entry::HasFlag, &[input.into(), Argument::Bits(flag_of(wanted).into())]);
    }

    pub(super) fn is_extensible(&mut self, input: NodeId) {
        if !requires!(FLAGS_EXIST = self.stamp(input).is(Kinds::OBJECT)) {
            return self.call_with_inputs(Entry::IsExtensible);
        }
        const { assert!(abi::INEXTENSIBLE == 1) };
        let (object, out) = (self.get(input, Repr::Object), self.code.general());
        emit!(self, "movzbl {}({object}),{out:32}; and $1,{out:32}; xor $1,{out:32}", abi::FLAGS);
        self.define(Repr::Bool, out);
    }
}
