//! Chains of `===` between one value and constants, as a `switch` makes, become tables and binary search.
//!
//! The value is reduced to an integer key first: a whole number is its own, any other number has its bits, a character
//! its code, and a longer string its hash. Only a hash needs a comparison afterwards.

use playc_runtime::abi::{self, Entry, STRING_HASH, STRING_LENGTH};
use playc_syntax::JsString;
use rustc_hash::FxHashSet;

use super::Selector;
use super::call::Argument;
use super::condition::FlagTest;
use crate::ir::{BlockId, Comparison, Constant, Kinds, LARGEST_INT, NodeId, Op, Repr};
use crate::tuning::{conditions, requires, thresholds};
use crate::x64::code::{CodeBlock, Exit, JumpTable, virtual_of};
use crate::x64::symbol::UNBOXED;
use crate::x64::template::*;

conditions! {
    "x64":
    CASES_HAVE_ONE_SUBJECT else "the next test is of another value";
    CASE_ONLY_TESTS else "something is computed between two tests";
    CASES_ARE_WHOLE else "a case has a fraction, or is too large";
    SUBJECT_HAS_NO_FRACTION else "the value may have a fraction";
    SUBJECT_IS_STRING else "the value may be no string";
    CASES_ARE_CHARACTERS else "a case is not one code unit long";
}

thresholds! {
    "x64":
    /// A shorter chain of tests stays as it is.
    FEWEST_CASES = 6;
    /// A table is made for this many keys, if it has no more than so many entries for each.
    FEWEST_IN_TABLE = 5;
    MOST_ENTRIES_PER_KEY = 8;
    /// A search ends by trying this many keys in turn.
    MOST_TRIED_IN_TURN = 3;
}

/// A block that ends by comparing a value with a constant.
struct CaseTest<'a> {
    subject: NodeId,
    constant: &'a Constant,
    if_equal: BlockId,
    otherwise: BlockId,
}

/// Where to go for each key.
type Cases<Key> = Vec<(Key, CodeBlock)>;

impl<'a> Selector<'a> {
    fn link(&self, block: BlockId) -> Option<CaseTest<'a>> {
        let (graph, last) = (self.graph, self.graph.terminator(block));
        let test = (graph[last].op == Op::Branch).then(|| graph.input(last, 0))?;
        let is_equality = matches!(
            graph[test].op,
            Op::StrictEqual | Op::Compare(Comparison::Equal) | Op::CompareStrings(Comparison::Equal)
        );
        let (&[left, right], &[if_equal, otherwise], true) = (graph.inputs(test), graph.successors(block), is_equality)
        else {
            return None;
        };
        let (subject, constant) = if graph.as_constant(left).is_some() { (right, left) } else { (left, right) };
        let constant =
            graph.as_constant(constant).filter(|it| matches!(it, Constant::Number(_) | Constant::String(_)))?;
        Some(CaseTest { subject, constant, if_equal, otherwise })
    }

    /// The link that follows, if control may pass over its block.
    fn next_link(&self, link: &CaseTest<'a>) -> Option<CaseTest<'a>> {
        let (graph, block) = (self.graph, link.otherwise);
        let next = self.link(block).filter(|_| graph.predecessors(block).len() == 1)?;
        let last = graph.terminator(block);
        let is_idle = |node| {
            node == last || graph[node].op == Op::Narrow || node == graph.input(last, 0) && graph.use_count(node) == 1
        };
        requires!(
            CASES_HAVE_ONE_SUBJECT = graph.origin(next.subject) == graph.origin(link.subject),
            CASE_ONLY_TESTS = graph.nodes(block).all(is_idle),
        )
        .then_some(next)
    }

    /// Ends the current block with a search, if it begins a chain that is long enough.
    pub(super) fn switch(&mut self, block: BlockId) -> bool {
        let first = self.link(block).filter(|link| self.module.specialized && self.constant(link.subject).is_none());
        let chain: Vec<CaseTest> = std::iter::successors(first, |link| self.next_link(link)).collect();
        let Some((last, earlier)) = chain.split_last().filter(|_| chain.len() >= FEWEST_CASES.get()) else {
            return false;
        };
        self.searched.extend(earlier.iter().map(|link| link.otherwise));
        let (subject, default) = (chain[0].subject, self.start_of(last.otherwise));
        let (stamp, mut numbers, mut strings) = (self.stamp(subject), Vec::new(), Vec::new());
        // Of equal cases the first wins, and NaN equals nothing. Adding 0 makes one case of the two zeros.
        let (mut seen_bits, mut seen_strings) = (FxHashSet::default(), FxHashSet::default());
        for link in &chain {
            let target = self.start_of(link.if_equal);
            match link.constant {
                Constant::Number(number) if !number.is_nan() && seen_bits.insert((number + 0.0).to_bits()) => {
                    numbers.extend(stamp.may_be(Kinds::NUMBER).then_some((number + 0.0, target)));
                }
                Constant::String(text) if seen_strings.insert(text) => {
                    strings.extend(stamp.may_be(Kinds::STRING).then_some((text, target)));
                }
                _ => {}
            }
        }
        // What is converted once the search has forked would not be there on its other paths.
        let key = (!numbers.is_empty()).then(|| self.number_key(subject, numbers));
        if !strings.is_empty() {
            let string = self.get(subject, Repr::String);
            if requires!(SUBJECT_IS_STRING = stamp.is(Kinds::STRING)) {
                self.search_strings(subject, string, &strings, default);
                return true;
            }
            let (is_string, others) = (self.is_of_kinds(subject, Kinds::STRING), self.code.continuation());
            self.leave_if(!is_string, others);
            self.search_strings(subject, string, &strings, default);
            self.code.switch_to(others);
        }
        match key {
            Some((key, cases)) => self.dispatch(key, cases, default),
            None => self.code.exit(Exit::Jump(default, Vec::new())),
        }
        true
    }

    /// Goes on in a new block unless the test holds.
    fn leave_if(&mut self, test: FlagTest, target: CodeBlock) {
        let next = self.code.continuation();
        self.fork(test, [target, next]);
        self.code.switch_to(next);
    }

    /// What is no number, or no integer where all cases are, gets a key that no case has.
    fn number_key(&mut self, subject: NodeId, numbers: Cases<f64>) -> (Reg, Cases<i64>) {
        let is_whole = |number: f64| number.fract() == 0.0 && number.abs() <= LARGEST_INT;
        let keyed = |key: fn(f64) -> i64| numbers.iter().map(|&(number, target)| (key(number), target)).collect();
        if !requires!(CASES_ARE_WHOLE = numbers.iter().all(|&(number, _)| is_whole(number))) {
            let (double, key) = (self.any_as_double(subject), self.code.general());
            emit!(self, "xorps %xmm15,%xmm15; addsd {double:#},%xmm15; movq %xmm15,{key}");
            return (key, keyed(|number| number.to_bits() as i64));
        }
        if self.is_held_as(subject, Repr::Int) {
            return (self.get(subject, Repr::Int), keyed(|number| number as i64));
        }
        let (double, key) = (self.any_as_double(subject), self.code.general());
        let exact = match requires!(SUBJECT_HAS_NO_FRACTION = !self.stamp(subject).may_be(Kinds::FRACTION)) {
            true => Template::EMPTY,
            false => {
                asm!(
                    "xorps %xmm15,%xmm15; cvtsi2sd {key},%xmm15; ucomisd {double},%xmm15; cmovne {INT_UNDEFINED},{key}"
                )
            }
        };
        emit!(self, "cvttsd2si {double},{key}; {exact}");
        (key, keyed(|number| number as i64))
    }

    fn search_strings(&mut self, subject: NodeId, string: Reg, cases: &Cases<&JsString>, default: CodeBlock) {
        let compare_length =
            |length: usize, flag| FlagTest::new(asm!("cmpl ${length},{STRING_LENGTH}({string})"), flag);
        if requires!(CASES_ARE_CHARACTERS = cases.iter().all(|(text, _)| text.len() == 1)) {
            self.leave_if(compare_length(1, Flag::NotEqual), default);
            let unit = self.code.general();
            emit!(self, "{}", self.unit_at(string, SourceOperand::Immediate(0), unit));
            let units = cases.iter().filter_map(|&(text, target)| Some((i64::from(*text.first()?), target)));
            return self.dispatch(unit, units.collect(), default);
        }
        // A string that is longer than any case is not worth hashing.
        let longest = cases.iter().map(|(text, _)| text.len()).max().unwrap_or_default();
        self.leave_if(compare_length(longest, Flag::Above), default);
        let (hash, unknown) = (self.code.general(), self.code.label());
        let compute = asm!("{}; mov %r11,{hash}", self.stub_call(Entry::Hash, &[subject.into()]));
        self.push_paths(
            asm!("mov {STRING_HASH}({string}),{hash:32}; test {hash:32},{hash:32}; jz {unknown}"),
            unknown,
            compute,
        );

        let mask = cases.len().next_power_of_two() as u32 - 1;
        let mut hashed: Vec<_> = cases.iter().map(|&case| (abi::string_hash(case.0.iter().copied()), case)).collect();
        hashed.sort_by_key(|&(hash, _)| hash & mask);
        let buckets: Vec<_> = hashed.chunk_by(|first, second| first.0 & mask == second.0 & mask).collect();
        let key = self.code.copy_of(hash);
        emit!(self, "and ${mask},{key:32}");
        let keys: Vec<i64> = buckets.iter().map(|bucket| (bucket[0].0 & mask).into()).collect();
        for (bucket, found) in buckets.into_iter().zip(self.search(key, &keys, default)) {
            self.code.switch_to(found);
            for &(expected, (text, target)) in bucket {
                let (case, done) = (self.symbols.string(text.clone()), self.code.label());
                let call = self.stub_call(Entry::StringEqual, &[Argument::Register(string), Argument::String(case)]);
                let template = asm!(
                    "cmp ${expected},{hash:32}; jne {done}; lea {case}+{UNBOXED}(%rip),%r11; cmp %r11,{string}; \
                     je {done}; {call}; cmp $1,%r11d; {done}:"
                );
                self.leave_if(FlagTest::new(template, Flag::Equal), target);
            }
            self.code.exit(Exit::Jump(default, Vec::new()));
        }
    }

    fn dispatch(&mut self, key: Reg, mut cases: Cases<i64>, default: CodeBlock) {
        cases.sort_by_key(|&(key, _)| key);
        let keys: Vec<i64> = cases.iter().map(|&(key, _)| key).collect();
        for (found, (_, target)) in self.search(key, &keys, default).into_iter().zip(cases) {
            self.code.switch_to(found);
            self.code.exit(Exit::Jump(target, Vec::new()));
        }
    }

    /// Halves the sorted keys until those that are left are dense, or few. Gives an open block for each key. Each block
    /// is made after its predecessor, which is the order that the later steps want.
    fn search(&mut self, key: Reg, keys: &[i64], default: CodeBlock) -> Vec<CodeBlock> {
        let compare = |with: i64, flag| FlagTest::new(asm!("cmp {},{key}", SourceOperand::of_bits(with as u64)), flag);
        let (mut pending, mut found) = (vec![(self.code.current_block(), keys)], Vec::new());
        while let Some((block, keys)) = pending.pop() {
            self.code.switch_to(block);
            let most_entries = (keys.len() * MOST_ENTRIES_PER_KEY.get()) as u64;
            if keys.len() >= FEWEST_IN_TABLE.get() && keys[keys.len() - 1].abs_diff(keys[0]) < most_entries {
                found.extend(self.jump_by_table(key, keys, default));
            } else if keys.len() <= MOST_TRIED_IN_TURN.get() {
                for &each in keys {
                    let target = *found.push_mut(self.code.continuation());
                    self.leave_if(compare(each, Flag::Equal), target);
                }
                self.code.exit(Exit::Jump(default, Vec::new()));
            } else {
                let (lower, upper) = keys.split_at(keys.len() / 2);
                let halves = [self.code.continuation(), self.code.continuation()];
                self.fork(compare(upper[0], Flag::Less), halves);
                pending.extend([(halves[1], upper), (halves[0], lower)]);
            }
        }
        found
    }

    fn jump_by_table(&mut self, key: Reg, keys: &[i64], default: CodeBlock) -> Vec<CodeBlock> {
        let (low, mut index) = (keys[0], key);
        if low != 0 {
            index = self.code.copy_of(key);
            emit!(self, "sub {},{index}", SourceOperand::of_bits(low as u64));
        }
        let last = keys[keys.len() - 1] - low;
        // A key below the first has wrapped around.
        self.leave_if(FlagTest::new(asm!("cmp ${last},{index}"), Flag::Above), default);
        let found: Vec<CodeBlock> = keys.iter().map(|_| self.code.continuation()).collect();
        let mut entries = vec![default; last as usize + 1];
        keys.iter().zip(&found).for_each(|(each, &target)| entries[(each - low) as usize] = target);
        let table = JumpTable::new(self.code.label(), virtual_of(index), &entries);
        self.code.exit(Exit::Table(Box::new(table)));
        found
    }
}
