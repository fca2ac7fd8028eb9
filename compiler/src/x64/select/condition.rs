//! Booleans as flags. A test that only a branch uses is made at the branch, and never held in a register.

use playc_runtime::abi::{self, Entry};

use super::Selector;
use crate::ir::{Comparison, Constant, Kinds, Logic, NodeId, Op, Repr};
use crate::tuning::{conditions, requires, thresholds};
use crate::x64::template::*;

conditions! {
    "x64":
    TEST_HAS_ONE_USE else "something else uses the answer";
    NOTHING_COMES_BETWEEN else "the comparison may run code, which something before the branch may notice";
    ELEMENT_IS_AS_TESTED else "something before the branch may add or remove the element";
    pub ONE_FLAG_DECIDES else "a NaN sets the zero flag too";
    BOTH_COMPARE_AS_INTEGERS else "one side may be no integer";
    OTHER_SIDE_IS_INTEGER else "the other side may be no integer";
    ONE_SIDE_IS_NUMBER else "neither side need be a number";
    BOTH_SIDES_ARE_STRINGS else "a side may be no string";
    STRINGS_ARE_NOT_NUMBERS else "both sides may be numbers too";
    BITS_TELL_NUMBERS else "both sides may be numbers";
    BITS_TELL_STRINGS else "both sides may be strings";
    ONLY_NUMBERS_ARE_TRUTHY else "it may be `true`, a string or an object";
    LENGTH_TELLS_TRUTH else "it may be no string";
    TAG_TELLS_TRUTH else "it may be a number or a string";
}

/// Statements that are yet to be added, and what their flags say if the answer is yes.
pub struct FlagTest {
    pub template: Template,
    pub condition: Flag,
}

impl FlagTest {
    pub fn new(template: Template, condition: Flag) -> Self {
        Self { template, condition }
    }

    pub fn decided(holds: bool) -> Self {
        Self::new(asm!("test %rsp,%rsp"), if holds { Flag::NotEqual } else { Flag::Equal })
    }
}

impl std::ops::Not for FlagTest {
    type Output = Self;

    fn not(self) -> Self {
        Self { condition: !self.condition, ..self }
    }
}

thresholds! {
    "x64":
    /// How many negations may lie between a test and its branch.
    LONGEST_CHAIN = 4;
}

impl Selector<'_> {
    pub(super) fn is_deferred(&self, mut node: NodeId) -> bool {
        use Op::*;
        let graph = self.graph;
        if let GenericCompare(_) = graph[node].op {
            let is_next = |user: NodeId| {
                graph[user].op == Branch && requires!(NOTHING_COMES_BETWEEN = graph.next(node) == Some(user))
            };
            return self.expects_numbers(node) && matches!(graph.users(node)[..], [user] if is_next(user));
        }
        if let HasElement(_) = graph[node].op {
            let is_next = |user: NodeId| {
                graph[user].op == Branch && requires!(ELEMENT_IS_AS_TESTED = graph.next(node) == Some(user))
            };
            return matches!(graph.users(node)[..], [user] if is_next(user));
        }
        if !matches!(graph[node].op, Compare(_) | CompareStrings(_) | Not | Truthy | Is(_) | HasShape(_) | StrictEqual)
        {
            return false;
        }
        let block = graph.block_of(node);
        for _ in 0..LONGEST_CHAIN.get() {
            if graph.use_count(node) == 0 || !requires!(TEST_HAS_ONE_USE = graph.use_count(node) == 1) {
                return false;
            }
            let user = graph.users(node)[0];
            let there = graph.block_of(user);
            match graph[user].op {
                Branch => return there == block,
                Phi => return self.blocks[there].is_none() && graph.successors(block) == [there],
                Not if there == block => node = user,
                Truthy if there == block && graph[node].stamp.is(Kinds::BOOLEAN) => node = user,
                _ => return false,
            }
        }
        false
    }

    /// Whether a node that is a boolean here is true.
    pub(super) fn test(&mut self, node: NodeId) -> FlagTest {
        if self.is_deferred(node) {
            return self.compute(node);
        }
        if let Some(constant) = self.constant(node) {
            return FlagTest::decided(*constant == Constant::Boolean(true));
        }
        let repr = if self.is_held_as(node, Repr::Bool) { Repr::Bool } else { Repr::Boxed };
        FlagTest::new(asm!("testb $1,{:#8}", self.get(node, repr)), Flag::NotEqual)
    }

    pub(super) fn compute(&mut self, node: NodeId) -> FlagTest {
        let graph = self.graph;
        let input = |index| graph.input(node, index);
        self.attribute_to(node);
        match graph[node].op {
            Op::Compare(comparison) => self.compare(comparison, input(0), input(1)),
            Op::CompareStrings(comparison) => self.compare_strings(comparison, input(0), input(1)),
            Op::Not => !self.test(input(0)),
            Op::Truthy => self.truthy(input(0)),
            Op::Is(kinds) => self.is_of_kinds(input(0), kinds),
            Op::HasShape(shape) => self.has_shape(input(0), shape),
            Op::HasElement(bounds) => self.has_element(node, bounds),
            Op::StrictEqual => self.strict_equal(input(0), input(1)),
            Op::GenericCompare(op) => self.compare_if_numbers(op, input(0), input(1)),
            op => unreachable!("{op:?} is no test"),
        }
    }

    pub(super) fn materialize(&mut self, FlagTest { template, condition }: FlagTest) -> Reg {
        let out = self.code.general();
        let is_float = matches!(condition, Flag::FloatEqual | Flag::FloatNotEqual);
        let parity = match condition {
            _ if requires!(ONE_FLAG_DECIDES = !is_float) => Template::EMPTY,
            Flag::FloatEqual => asm!("setnp %r11b; and %r11b,{out:8}"),
            _ => asm!("setp %r11b; or %r11b,{out:8}"),
        };
        emit!(self, "{template}; set{condition} {out:8}; {parity}; movzbl {out:8},{out:32}");
        out
    }

    pub(super) fn logic(&mut self, logic: Logic, left: NodeId, right: NodeId) {
        let (left, right) = (self.get(left, Repr::Bool), self.get(right, Repr::Bool));
        let out = self.code.copy_of(left);
        emit!(self, "{} {right:#32},{out:32}", if logic == Logic::And { Mnemonic::And } else { Mnemonic::Or });
        self.define(Repr::Bool, out);
    }

    fn compare(&mut self, comparison: Comparison, left: NodeId, right: NodeId) -> FlagTest {
        use Flag::*;
        let (first, second) = self.commute(left, right);
        if self.is_int(first) && requires!(BOTH_COMPARE_AS_INTEGERS = self.is_int(second)) {
            let condition = match (comparison, first == left) {
                (Comparison::Equal, _) => Equal,
                (Comparison::Less, true) => Less,
                (Comparison::Less, false) => Greater,
                (Comparison::LessEqual, true) => LessEqual,
                (Comparison::LessEqual, false) => GreaterEqual,
            };
            return self.compare_words(first, second, Repr::Int, condition);
        }
        // An unordered pair is "below", so only "above" will do.
        let (first, second, condition) = match comparison {
            Comparison::Equal => (first, second, FloatEqual),
            Comparison::Less => (right, left, Above),
            Comparison::LessEqual => (right, left, AboveEqual),
        };
        let (first, second) = (self.operand(first), self.operand_source(second));
        FlagTest::new(asm!("ucomisd {second:#},{first}"), condition)
    }

    fn compare_words(&mut self, first: NodeId, second: NodeId, repr: Repr, condition: Flag) -> FlagTest {
        let template = match (self.get(first, repr), self.source(second, repr)) {
            (first, SourceOperand::Immediate(0)) => asm!("test {first},{first}"),
            (first, second) => asm!("cmp {second:#},{first}"),
        };
        FlagTest::new(template, condition)
    }

    fn strict_equal(&mut self, left: NodeId, right: NodeId) -> FlagTest {
        let (left, right) = self.commute(left, right);
        let (ours, theirs) = (self.stamp(left), self.stamp(right));
        let both_are = |kinds| ours.is(kinds) && theirs.is(kinds);
        let both_may_be = |kinds| ours.may_be(kinds) && theirs.may_be(kinds);
        if self.is_int(left) && requires!(OTHER_SIDE_IS_INTEGER = self.is_int(right) || theirs.is(Kinds::UNDEFINED)) {
            return self.compare_words(left, right, Repr::Int, Flag::Equal);
        }
        if requires!(ONE_SIDE_IS_NUMBER = ours.is(Kinds::NUMBER) || theirs.is(Kinds::NUMBER)) {
            let (first, second) = (self.any_as_double(left), self.operand_or_any(right));
            return FlagTest::new(asm!("ucomisd {second:#},{first}"), Flag::FloatEqual);
        }
        if both_may_be(Kinds::STRING) && requires!(BOTH_SIDES_ARE_STRINGS = both_are(Kinds::STRING)) {
            return self.compare_strings(Comparison::Equal, left, right);
        }
        if both_may_be(Kinds::STRING)
            && !self.is_compact
            && requires!(STRINGS_ARE_NOT_NUMBERS = !both_may_be(Kinds::NUMBER))
        {
            return self.equal_if_strings(left, right);
        }
        if !requires!(BITS_TELL_NUMBERS = !both_may_be(Kinds::NUMBER), BITS_TELL_STRINGS = !both_may_be(Kinds::STRING))
        {
            if self.is_compact {
                return self.ask(Entry::StrictEqual, &[left, right]);
            }
            let (first, second) = (self.get(left, Repr::Boxed), self.source(right, Repr::Boxed));
            let by_bits = FlagTest::new(asm!("cmp {second:#},{first}"), Flag::Equal);
            return self.unless_number_or_text(first, by_bits, Entry::StrictEqual, &[left, right]);
        }
        let is_raw = both_are(Kinds::OBJECT) && self.is_held_as(left, Repr::Object);
        self.compare_words(left, right, if is_raw { Repr::Object } else { Repr::Boxed }, Flag::Equal)
    }

    /// An entry that answers with a `Bool`.
    pub(super) fn ask(&mut self, entry: Entry, inputs: &[NodeId]) -> FlagTest {
        let arguments: Vec<_> = inputs.iter().map(|&input| input.into()).collect();
        FlagTest::new(asm!("{}; test %r11d,%r11d", self.stub_call(entry, &arguments)), Flag::NotEqual)
    }

    /// `quick` decides for a constant or an object, and the entry for any other value. Its flag is `Equal` or
    /// `AboveEqual`.
    fn unless_number_or_text(&mut self, boxed: Reg, quick: FlagTest, entry: Entry, inputs: &[NodeId]) -> FlagTest {
        const { assert!(abi::TAG_OBJECT - abi::TAG_SPECIAL == 2) };
        let (arguments, slow): (Vec<_>, _) = (inputs.iter().map(|&input| input.into()).collect(), self.code.label());
        let asked = asm!("{}; cmp $1,%r11d", self.stub_call(entry, &arguments));
        let tag = asm!("mov {boxed},%r11; shr $48,%r11; sub ${},%r11d; test $-3,%r11d; jnz {slow}", abi::TAG_SPECIAL);
        FlagTest::new(self.paths(tag.then(&quick.template), slow, asked), quick.condition)
    }

    fn truthy(&mut self, node: NodeId) -> FlagTest {
        let stamp = self.stamp(node);
        if stamp.is(Kinds::BOOLEAN) {
            return self.test(node);
        }
        let template = if self.is_held_as(node, Repr::Int) {
            // Doubling drops the one bit of `undefined`, and the last of no other integer.
            asm!("mov {:#},%r11; add %r11,%r11", self.get(node, Repr::Int))
        } else if requires!(ONLY_NUMBERS_ARE_TRUTHY = stamp.is(Kinds::NUMBER | Kinds::NULLISH | Kinds::FALSE)) {
            asm!("xorps %xmm15,%xmm15; ucomisd {:#},%xmm15", self.any_as_double(node))
        } else if stamp.may_be(Kinds::STRING) && requires!(LENGTH_TELLS_TRUTH = stamp.is(Kinds::STRING)) {
            asm!("cmpl $0,{}({})", abi::STRING_LENGTH, self.get(node, Repr::String))
        } else if requires!(TAG_TELLS_TRUTH = stamp.is(Kinds::NULLISH | Kinds::BOOLEAN | Kinds::OBJECT)) {
            return FlagTest::new(asm!("cmp {TRUE},{}", self.get(node, Repr::Boxed)), Flag::AboveEqual);
        } else if self.is_compact {
            return self.ask(Entry::ToBoolean, &[node]);
        } else {
            let boxed = self.get(node, Repr::Boxed);
            let by_tag = FlagTest::new(asm!("cmp {TRUE},{boxed}"), Flag::AboveEqual);
            return self.unless_number_or_text(boxed, by_tag, Entry::ToBoolean, &[node]);
        };
        FlagTest::new(template, Flag::NotEqual)
    }
}
