//! JavaScript's own operations, on values of which too little is known.

use playc_runtime::abi::{self, Entry};
use playc_syntax::ast::BinaryOp;

use super::Selector;
use super::call::Argument;
use super::condition::FlagTest;
use super::value::Form;
use crate::ir::{FunctionTrait, KeyId, Kinds, NodeId, Repr};
use crate::tuning::{conditions, requires};
use crate::x64::data::flag_of;
use crate::x64::registers::RSI;
use crate::x64::template::*;

conditions! {
    "x64":
    IS_NUMBER_ALREADY else "the value may be no number";
    BIT_IS_THE_NUMBER else "the value may be no boolean";
    OTHER_VALUES_ARE_NAN else "the value may be one whose number is not NaN";
    KEY_IS_PRIMITIVE else "the key may be an object";
    FLAGS_EXIST else "the value may be a primitive";
}

/// The runtime's entry, and the flag that says yes of two numbers.
fn relation(op: BinaryOp) -> (Entry, Flag) {
    match op {
        BinaryOp::Less => (Entry::Less, Flag::Below),
        BinaryOp::LessEqual => (Entry::LessEqual, Flag::BelowEqual),
        BinaryOp::Greater => (Entry::Greater, Flag::Above),
        BinaryOp::GreaterEqual => (Entry::GreaterEqual, Flag::AboveEqual),
        _ => (Entry::LooseEqual, Flag::Equal),
    }
}

/// Statements that jump to `no` unless the raw object is [pristine](abi::UNADORNED). They overwrite `r11`.
pub(super) fn pristine_test(object: Reg, no: Label) -> Template {
    asm!(
        "cmpq $0,{}({object}); jne {no}; cmpb $0,{}(%r15); jne {no}; mov ({object}),%r11d; imul ${},%r11,%r11; \
         add {}(%r15),%r11; testb ${},{}(%r11); jz {no}",
        abi::EXTRA,
        abi::THREAD_TAMPERED,
        abi::SHAPE_SIZE,
        abi::THREAD_SHAPES,
        abi::UNADORNED >> 8,
        abi::SHAPE_FLAGS + 1
    )
}

impl Selector<'_> {
    /// Runs `fast`, which jumps to `slow` to have the runtime compute `out` from the node's inputs.
    fn with_fallback(&mut self, fast: Template, slow: Label, entry: Entry, out: Reg) {
        self.or_call(fast, slow, entry, &self.inputs(), out);
    }

    pub(super) fn or_call(&mut self, fast: Template, slow: Label, entry: Entry, arguments: &[Argument], out: Reg) {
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
    pub(super) fn expects_numbers(&self, node: NodeId) -> bool {
        !self.is_compact && self.graph.inputs(node).iter().all(|&input| self.stamp(input).may_be(Kinds::NUMBER))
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
        } else if self.expects_numbers(self.node) {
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
        if !self.expects_numbers(self.node) {
            return self.call_with_inputs(Entry::Add);
        }
        let (first, second) = (self.any_as_double(left), self.any_as_double(right));
        let (out, slow) = (self.code.general(), self.code.label());
        let sum = asm!("movaps {first},%xmm15; addsd {second:#},%xmm15");
        self.with_fallback(asm!("{sum}; ucomisd %xmm15,%xmm15; jp {slow}; movq %xmm15,{out}"), slow, Entry::Add, out);
        self.define(Repr::Boxed, out);
    }

    pub(super) fn generic_compare(&mut self, op: BinaryOp, left: NodeId, right: NodeId) {
        let (entry, condition) = relation(op);
        let (out, slow) = (self.code.general(), self.code.label());
        let answer = asm!("set{condition} {out:8}; movzbl {out:8},{out:32}; or {FALSE},{out}");
        if let Some(order) = self.order_by_unit(left, right, slow) {
            self.with_fallback(order.then(&answer), slow, entry, out);
            return self.define(Repr::Boxed, out);
        }
        if !self.expects_numbers(self.node) {
            return self.call_with_inputs(entry);
        }
        let (first, second) = (self.any_as_double(left), self.any_as_double(right));
        self.with_fallback(asm!("ucomisd {second:#},{first}; jp {slow}; {answer}"), slow, entry, out);
        self.define(Repr::Boxed, out);
    }

    /// The same for a branch, where nothing catches what it throws.
    pub(super) fn compare_if_numbers(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> FlagTest {
        let ((entry, condition), slow) = (relation(op), self.code.label());
        let (first, second) = (self.any_as_double(left), self.operand_or_any(right));
        // `true` lies just above `false`.
        let as_flags = match condition {
            Flag::Above => asm!("cmp {FALSE},%r11"),
            Flag::Below => asm!("xor $1,%r11; cmp {TRUE},%r11"),
            Flag::BelowEqual => asm!("xor $1,%r11; cmp {FALSE},%r11"),
            _ => asm!("cmp {TRUE},%r11"),
        };
        let call = self.stub_call(entry, &[left.into(), right.into()]).then(&as_flags);
        FlagTest::new(self.paths(asm!("ucomisd {second:#},{first}; jp {slow}"), slow, call), condition)
    }

    pub(super) fn operand_or_any(&mut self, node: NodeId) -> SourceOperand {
        match self.constant_number(node) {
            Some(_) => self.operand_source(node),
            None => SourceOperand::Register(self.any_as_double(node)),
        }
    }

    pub(super) fn coerce_string(&mut self, input: NodeId) {
        if self.is_compact || !self.stamp(input).may_be(Kinds::STRING) {
            return self.call_with_inputs(Entry::ToString);
        }
        let paths = [self.code.label(), self.code.label()];
        let fast = asm!("mov %rsi,%rax; shr $48,%rax; cmp ${},%eax; jne {}; mov %rsi,%rax", abi::TAG_STRING, paths[0]);
        let text = self.or_call_plainly(fast, paths, Template::EMPTY, Entry::ToString, &[(input, RSI)]);
        self.define(Repr::Boxed, text);
    }

    pub(super) fn key(&mut self, key: KeyId) -> Argument {
        Argument::String(self.symbols.key(self.module, key))
    }

    pub(super) fn has_private(&mut self, key: KeyId, object: NodeId) {
        let arguments = [object.into(), self.key(key)];
        self.call(Entry::Has, &arguments);
    }

    pub(super) fn has_trait(&mut self, wanted: FunctionTrait, input: NodeId) {
        self.call(Entry::HasFlag, &[input.into(), Argument::Bits(flag_of(wanted).into())]);
    }

    /// Statements that put the object in `out`, or jump to `primitive`.
    pub(super) fn unbox_object(&mut self, value: NodeId, out: Reg, primitive: Label) -> Template {
        if requires!(FLAGS_EXIST = self.stamp(value).is(Kinds::OBJECT)) {
            return asm!("mov {:#},{out}", self.get(value, Repr::Object));
        }
        asm!(
            "mov {:#},{out}; xor {OBJECT_TAG},{out}; cmp {POINTER_MASK},{out}; ja {primitive}",
            self.get(value, Repr::Boxed)
        )
    }

    pub(super) fn is_pristine(&mut self, input: NodeId) {
        let (object, out, no) = (self.code.general(), self.code.general(), self.code.label());
        let (start, test) = (self.unbox_object(input, object, no), pristine_test(object, no));
        emit!(self, "xor {out:32},{out:32}; {start}; {test}; inc {out:32}; {no}:");
        self.define(Repr::Bool, out);
    }

    pub(super) fn is_proxy(&mut self, input: NodeId) {
        if self.is_compact {
            return self.call_with_inputs(Entry::IsProxy);
        }
        let (out, no, exotic) = (self.code.general(), self.code.label(), self.code.label());
        let start = self.unbox_object(input, SCRATCH, no);
        let fast =
            asm!("xor {out:32},{out:32}; {start}; testb ${},{}(%r11); jnz {exotic}; {no}:", abi::EXOTIC, abi::FLAGS);
        self.with_fallback(fast, exotic, Entry::IsProxy, out);
        self.define(Repr::Bool, out);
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
