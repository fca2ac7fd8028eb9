//! Regular expressions. The parser is the oracle's own, and so is the matcher, which can count its steps and give up.

mod class;
mod grammar;
mod matcher;
mod tree;

use rustc_hash::FxHashMap;

use super::Text;
use matcher::{Groups, Matcher};
use tree::Pattern;

#[derive(Default)]
pub(super) struct Patterns {
    /// By their flags and source, which is the text that stands for one.
    compiled: FxHashMap<Vec<u16>, Pattern>,
    groups: Groups,
}

impl Patterns {
    pub fn compile(&mut self, source: &Text, flags: &Text) -> Option<Text> {
        let key = [&flags.units()[..], &[b'/'.into()], &source.units()].concat();
        if !self.compiled.contains_key(&key) {
            self.compiled.insert(key.clone(), grammar::parse(&source.units(), &flags.to_string())?);
        }
        Some(key.into())
    }

    /// Whether it found a match, and the steps that it took. It gives up once those pass `most_steps`.
    pub fn search(&mut self, pattern: &Text, text: &Text, from: usize, most_steps: usize) -> Option<(bool, usize)> {
        let (pattern, text) = (self.compiled.get(&*pattern.units())?, text.units());
        let mut matcher = Matcher { pattern, text: &text, steps: 0, most_steps };
        self.groups = matcher.search(from).unwrap_or_default();
        Some((!self.groups.is_empty(), matcher.steps))
    }

    pub fn capture(&self, index: u32) -> Option<f64> {
        let group = self.groups.get(index as usize / 2)?.as_ref();
        Some(group.map_or(-1.0, |group| (if index.is_multiple_of(2) { group.start } else { group.end }) as f64))
    }
}
