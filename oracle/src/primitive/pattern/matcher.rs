//! Matching as ECMAScript defines it, with continuations as data so that no text is too long for the stack.

use std::ops::Range;
use std::rc::Rc;

use super::class::LINE_ENDS;
use super::tree::{Node, Pattern, Referent, Repeat};

pub(super) type Groups = Vec<Option<Range<usize>>>;

#[derive(Clone, Copy)]
enum Task<'a> {
    Match(&'a [Node]),
    Close {
        group: usize,
        opened_at: usize,
    },
    /// A turn that began at `from` has ended.
    Turn {
        repeat: &'a Repeat,
        turns: u64,
        from: usize,
    },
}

struct Continuation<'a>(Task<'a>, Option<Rc<Continuation<'a>>>);

/// One way in which the match may go on.
#[derive(Clone)]
struct Attempt<'a> {
    at: usize,
    groups: Rc<Groups>,
    next: Option<Rc<Continuation<'a>>>,
}

impl<'a> Attempt<'a> {
    fn first(self, task: Task<'a>) -> Self {
        Self { next: Some(Rc::new(Continuation(task, self.next))), ..self }
    }

    fn matching(self, node: &'a Node) -> Self {
        self.first(Task::Match(std::slice::from_ref(node)))
    }
}

pub(super) struct Matcher<'a> {
    pub pattern: &'a Pattern,
    pub text: &'a [u16],
    pub steps: usize,
    pub most_steps: usize,
}

impl<'a> Matcher<'a> {
    /// As in V8, a search passes between the halves of a pair too, where only an assertion can match.
    pub fn search(&mut self, from: usize) -> Option<Groups> {
        let last = if self.pattern.is_sticky { from } else { self.text.len() };
        let mut starts = from - usize::from(self.splits_pair(from))..=last;
        let (pattern, groups) = (self.pattern, Rc::new(vec![None; self.pattern.names.len()]));
        let run = |at| self.run(Attempt { at, groups: groups.clone(), next: None }.matching(&pattern.root), false);
        starts.find_map(run).map(Rc::unwrap_or_clone)
    }

    fn run(&mut self, first: Attempt<'a>, is_backward: bool) -> Option<Rc<Groups>> {
        // The one to try next is last.
        let mut attempts = vec![first];
        while self.steps <= self.most_steps {
            self.steps += 1;
            let mut attempt = attempts.pop()?;
            let Some(continuation) = attempt.next.take() else { return Some(attempt.groups) };
            attempt.next.clone_from(&continuation.1);
            match continuation.0 {
                Task::Match([]) => attempts.push(attempt),
                Task::Match([node]) => self.node(node, attempt, is_backward, &mut attempts),
                Task::Match([node, rest @ ..]) => {
                    self.node(node, attempt.first(Task::Match(rest)), is_backward, &mut attempts);
                }
                Task::Close { group, opened_at } => {
                    let span = opened_at.min(attempt.at)..opened_at.max(attempt.at);
                    Rc::make_mut(&mut attempt.groups)[group] = Some(span);
                    attempts.push(attempt);
                }
                Task::Turn { repeat, turns, from } if turns > repeat.fewest && from == attempt.at => {}
                Task::Turn { repeat, turns, .. } => attempts.extend(after_turns(repeat, turns, attempt)),
            }
        }
        None
    }

    /// Adds the ways in which `attempt` gets past the node, or into it.
    fn node(&mut self, node: &'a Node, attempt: Attempt<'a>, is_backward: bool, attempts: &mut Vec<Attempt<'a>>) {
        let at = attempt.at;
        let past = |read: &[u16]| if is_backward { at - read.len() } else { at + read.len() };
        let end = match node {
            Node::Sequence(nodes) => return attempts.push(attempt.first(Task::Match(nodes))),
            Node::Choice(nodes) => return attempts.extend(nodes.iter().rev().map(|one| attempt.clone().matching(one))),
            Node::Group(group, body) => {
                return attempts.push(attempt.first(Task::Close { group: *group, opened_at: at }).matching(body));
            }
            Node::Repeat(repeat) => return attempts.extend(after_turns(repeat, 0, attempt)),
            Node::Look { is_behind, wanted, body } => {
                let found = self.run(Attempt { next: None, ..attempt.clone() }.matching(body), *is_behind);
                let groups = (found.is_some() == *wanted).then(|| found.unwrap_or(attempt.groups));
                return attempts.extend(groups.map(|groups| Attempt { at, groups, next: attempt.next }));
            }
            Node::Strings(class, folding, longest) => {
                let members = (0..=*longest).filter_map(|length| self.read(at, length, is_backward));
                let ends = members.filter(|read| class.holds(&self.characters(read), *folding)).map(past);
                return attempts.extend(ends.map(|at| Attempt { at, ..attempt.clone() }));
            }
            Node::Class(class, folding) => {
                self.character(at, is_backward).filter(|read| class.holds(&[code(read)], *folding)).map(past)
            }
            Node::Edge { is_start, is_multiline } => {
                let beyond = self.text.get(at.wrapping_sub(usize::from(*is_start)));
                beyond.is_none_or(|unit| *is_multiline && LINE_ENDS.contains(&(*unit).into())).then_some(at)
            }
            Node::Boundary { wanted, word, folding } => {
                let is_word = |is_backward| {
                    self.character(at, is_backward).is_some_and(|read| word.holds(&[code(read)], *folding))
                };
                ((is_word(true) != is_word(false)) == *wanted).then_some(at)
            }
            Node::Reference(referent, folding) => {
                let captured = self.captured(referent, &attempt.groups);
                self.steps += captured.len();
                let is_same = |read: &&[u16]| folding.are_same(&self.characters(read), &self.characters(captured));
                self.read(at, captured.len(), is_backward)
                    .filter(is_same)
                    .map(past)
                    .filter(|&end| !self.splits_pair(end))
            }
        };
        attempts.extend(end.map(|at| Attempt { at, ..attempt }));
    }

    fn captured(&self, referent: &Referent, groups: &Groups) -> &'a [u16] {
        let is_meant = |&group: &usize| referent.means(group, &self.pattern.names);
        &self.text[(0..groups.len()).filter(is_meant).find_map(|group| groups[group].clone()).unwrap_or_default()]
    }

    fn characters(&self, units: &[u16]) -> Vec<u32> {
        characters(units, self.pattern.reads_points)
    }

    fn splits_pair(&self, at: usize) -> bool {
        self.pattern.reads_points && self.text.get(at.wrapping_sub(1)..at + 1).is_some_and(is_pair)
    }

    /// So many code units, if they are whole characters.
    fn read(&self, at: usize, length: usize, is_backward: bool) -> Option<&'a [u16]> {
        let start = if is_backward { at.checked_sub(length)? } else { at };
        let is_whole = length == 0 || !self.splits_pair(start) && !self.splits_pair(start + length);
        self.text.get(start..start + length).filter(|_| is_whole)
    }

    fn character(&self, at: usize, is_backward: bool) -> Option<&'a [u16]> {
        self.read(at, 1, is_backward).or_else(|| self.read(at, 2, is_backward).filter(|read| is_pair(read)))
    }
}

/// Another turn and leaving, as far as they are allowed, with the preferred one last.
fn after_turns<'a>(repeat: &'a Repeat, turns: u64, attempt: Attempt<'a>) -> impl Iterator<Item = Attempt<'a>> {
    let again = (turns < repeat.most).then(|| {
        let mut again = attempt.clone().first(Task::Turn { repeat, turns: turns + 1, from: attempt.at });
        repeat.groups.clone().for_each(|group| Rc::make_mut(&mut again.groups)[group] = None);
        again.matching(&repeat.body)
    });
    let leave = (turns >= repeat.fewest).then_some(attempt);
    if repeat.is_greedy { [leave, again] } else { [again, leave] }.into_iter().flatten()
}

pub(super) fn characters(units: &[u16], reads_points: bool) -> Vec<u32> {
    units.chunk_by(|first, second| reads_points && is_pair(&[*first, *second])).map(code).collect()
}

fn is_pair(units: &[u16]) -> bool {
    matches!(units, [0xD800..0xDC00, 0xDC00..0xE000])
}

fn code(character: &[u16]) -> u32 {
    let decoded = char::decode_utf16(character.iter().copied()).next().and_then(Result::ok);
    decoded.map_or(character[0].into(), u32::from)
}
