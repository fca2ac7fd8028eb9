//! From a tree to [code](super::code).

use alloc::vec::Vec;

use super::code::{NOWHERE, header, op};
use super::set::CharacterSet;
use super::tree::{Assertion, Node, Pattern, Repeat, UNBOUNDED};

struct Compiler {
    words: Vec<u32>,
    /// The operands that wait for the place of a set.
    sets: Vec<(usize, CharacterSet)>,
    registers: u32,
    /// In a lookbehind, which matches from right to left.
    is_backward: bool,
}

pub fn compile(pattern: &Pattern) -> Vec<u32> {
    let words = [NOWHERE; header::LENGTH].into();
    let mut compiler = Compiler { words, sets: Vec::new(), registers: 2 * pattern.groups, is_backward: false };
    compiler.node(&pattern.root, None);
    compiler.emit(&[op::MATCH]);
    compiler.sets.extend(pattern.root.first_characters().map(|set| (header::FIRST, set)));

    let Compiler { mut words, sets, registers, .. } = compiler;
    words[header::READS_POINTS] = pattern.reads_points.into();
    words[header::STAYS] = (pattern.is_sticky || pattern.root.is_anchored()).into();
    words[header::REGISTERS] = registers;
    for (operand, set) in sets {
        words[operand] = words.len() as u32;
        let bits = |word: u32| (0..32).filter(|bit| set.contains(32 * word + bit)).fold(0, |bits, bit| bits | 1 << bit);
        words.extend((0..8).map(bits));
        let wide = set.ranges().iter().filter(|&&(_, last)| last >= 256);
        words.push(wide.clone().count() as u32);
        words.extend(wide.flat_map(|&(first, last)| [first, last]));
    }
    words
}

impl Compiler {
    /// Gives its place.
    fn emit(&mut self, instruction: &[u32]) -> usize {
        self.words.extend(instruction);
        self.words.len() - instruction.len()
    }

    fn emit_with_set(&mut self, instruction: &[u32], set: &CharacterSet) -> usize {
        let place = self.emit(instruction);
        self.sets.push((place + 1, set.clone()));
        place
    }

    /// Makes an operand lead here.
    fn land(&mut self, operand: usize) {
        self.words[operand] = self.words.len() as u32;
    }

    fn two_registers(&mut self) -> u32 {
        self.registers += 2;
        self.registers - 2
    }

    /// Gives the operand for the alternative to `first`.
    fn fork(&mut self, first: Option<&Node>) -> usize {
        let place = self.emit(&[op::FORK, 0, NOWHERE]);
        self.sets
            .extend(first.filter(|_| !self.is_backward).and_then(Node::first_characters).map(|set| (place + 2, set)));
        place + 1
    }

    /// What follows the node begins with a character of `follower`, if that is known.
    fn node(&mut self, node: &Node, follower: Option<&CharacterSet>) {
        match node {
            Node::Character(set) if self.is_backward => _ = self.emit_with_set(&[op::SET_BEHIND, 0], set),
            Node::Character(set) if let Some(only) = set.only() => _ = self.emit(&[op::CHARACTER, only]),
            Node::Character(set) => _ = self.emit_with_set(&[op::SET, 0], set),
            Node::Sequence(parts) if self.is_backward => parts.iter().rev().for_each(|part| self.node(part, None)),
            Node::Sequence(parts) => self.sequence(parts, follower),
            Node::Choice(alternatives) => self.choice(alternatives, follower),
            Node::Group(number, body) => {
                // A reference inside the group finds it unset until it ends.
                let [first, last] = if self.is_backward { [1, 0] } else { [0, 1] };
                self.emit(&[op::SAVE, 2 * number + first]);
                self.node(body, follower);
                self.emit(&[op::SAVE, 2 * number + last]);
            }
            Node::Repeat(repeat) => self.repeat(repeat, follower),
            Node::Look { is_behind, is_negative, body } => self.look(*is_behind, *is_negative, body),
            Node::Assert(Assertion::Start) => _ = self.emit(&[op::START]),
            Node::Assert(Assertion::End) => _ = self.emit(&[op::END]),
            Node::Assert(Assertion::LineStart) => _ = self.emit(&[op::LINE_START]),
            Node::Assert(Assertion::LineEnd) => _ = self.emit(&[op::LINE_END]),
            Node::Assert(Assertion::Boundary { word, is_negative }) => {
                _ = self.emit_with_set(&[op::BOUNDARY, 0, (*is_negative).into()], word)
            }
            Node::Reference { groups, ignores_case } => {
                for group in groups {
                    self.emit(&[op::REFERENCE, 2 * group, (*ignores_case).into(), self.is_backward.into()]);
                }
            }
        }
    }

    fn sequence(&mut self, parts: &[Node], follower: Option<&CharacterSet>) {
        for (index, part) in parts.iter().enumerate() {
            match parts.get(index + 1) {
                Some(_) if let Node::Character(_) = part => self.node(part, None),
                Some(next) => self.node(part, next.first_characters().as_ref()),
                None => self.node(part, follower),
            }
        }
    }

    fn choice(&mut self, alternatives: &[Node], follower: Option<&CharacterSet>) {
        let (last, earlier) = alternatives.split_last().expect("it has several");
        let mut ends = Vec::new();
        for alternative in earlier {
            let other = self.fork(Some(alternative));
            self.node(alternative, follower);
            ends.push(self.emit(&[op::JUMP, 0]) + 1);
            self.land(other);
        }
        self.node(last, follower);
        ends.into_iter().for_each(|end| self.land(end));
    }

    fn look(&mut self, is_behind: bool, is_negative: bool, body: &Node) {
        let register = self.two_registers();
        let (failure, outer) =
            (self.emit(&[op::LOOK, register, 0]) + 2, core::mem::replace(&mut self.is_backward, is_behind));
        self.node(body, None);
        self.is_backward = outer;
        self.emit(&[op::ACCEPT, register]);
        let success = (!is_negative).then(|| self.emit(&[op::JUMP, 0]) + 1);
        let fail = self.emit(&[op::FAIL]);
        match success {
            Some(success) => (self.words[failure], self.words[success]) = (fail as u32, fail as u32 + 1),
            None => self.land(failure),
        }
    }

    fn repeat(&mut self, repeat: &Repeat, follower: Option<&CharacterSet>) {
        let &Repeat { ref body, fewest, most, is_greedy, .. } = repeat;
        match &**body {
            Node::Character(set) if !self.is_backward && (is_greedy || fewest == most) => {
                if fewest == most || follower.is_some_and(|follower| set.without(follower) == *set) {
                    self.emit_with_set(&[op::WHOLE_RUN, 0, fewest, most], set);
                } else {
                    let place = self.emit_with_set(&[op::RUN, 0, fewest, most, NOWHERE], set);
                    self.sets.extend(follower.map(|set| (place + 4, set.clone())));
                }
            }
            _ if fewest <= 1 && matches!(most, 1 | UNBOUNDED) && !body.may_be_empty() => self.plain_loop(repeat),
            _ => self.counted_loop(repeat),
        }
    }

    /// `?`, `*` and `+`, where every turn moves on.
    fn plain_loop(&mut self, repeat: &Repeat) {
        let first_turn = (repeat.fewest == 1).then(|| self.emit(&[op::JUMP, 0]) + 1);
        let head = self.words.len() as u32;
        let exit = self.choose_turn(repeat);
        first_turn.into_iter().for_each(|jump| self.land(jump));
        self.turn(repeat);
        if repeat.most == UNBOUNDED {
            self.emit(&[op::JUMP, head]);
        }
        self.land(exit);
    }

    fn counted_loop(&mut self, repeat: &Repeat) {
        let counter = self.two_registers();
        self.emit(&[op::FILL, counter, counter + 1, 0]);
        let head = self.emit(&[op::IF_BELOW, counter, repeat.fewest, 0]);
        let full = self.emit(&[op::IF_REACHED, counter, repeat.most, 0]) + 3;
        let exit = self.choose_turn(repeat);
        self.land(head + 3);
        self.emit(&[op::SAVE, counter + 1]);
        self.turn(repeat);
        self.emit(&[op::COUNT, counter, repeat.fewest, op::JUMP, head as u32]);
        [full, exit].into_iter().for_each(|operand| self.land(operand));
    }

    /// Goes on to another turn, or to the exit whose operand it gives: first to what the loop prefers.
    fn choose_turn(&mut self, repeat: &Repeat) -> usize {
        if repeat.is_greedy {
            return self.fork(Some(&repeat.body));
        }
        let (turn, exit) = (self.fork(None), self.emit(&[op::JUMP, 0]) + 1);
        self.land(turn);
        exit
    }

    fn turn(&mut self, Repeat { body, groups, .. }: &Repeat) {
        if !groups.is_empty() {
            self.emit(&[op::FILL, 2 * groups.start, 2 * groups.end, NOWHERE]);
        }
        self.node(body, None);
    }
}
