//! The signs by which a feature shows in text, whichever rule wrote it.
//!
//! A template about locks also has a class and a loop. Leaving out classes has to leave out that template too.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::Feature;
use crate::grammar::feature_named;

static SIGNS: LazyLock<BTreeMap<Feature, Vec<String>>> = LazyLock::new(|| {
    let mut signs = BTreeMap::<_, Vec<_>>::new();
    let rows = include_str!("../grammar/signs.txt").lines().filter(|line| !line.starts_with("//"));
    for (name, words) in rows.filter_map(|row| row.split_once(' ')) {
        let texts = words.split_whitespace().map(|word| word.replace('_', " "));
        signs.entry(feature_named(name)).or_default().extend(texts);
    }
    signs
});

pub(crate) fn shows(text: &str, feature: Feature) -> bool {
    SIGNS.get(&feature).is_some_and(|signs| signs.iter().any(|sign| text.contains(sign)))
}

/// The features that a template shows with some word of its `@[lists]`.
pub(crate) fn in_template(template: &str) -> Vec<Feature> {
    let mut pieces = template.split("@[");
    let start = pieces.next().unwrap_or_default();
    let lists: Vec<_> = pieces
        .filter_map(|piece| piece.split_once(']'))
        .map(|(words, after)| (Vec::from_iter(words.split(' ')), after))
        .collect();
    let mut readings = String::new();
    for index in 0..lists.iter().map(|(words, _)| words.len()).max().unwrap_or(1) {
        readings += start;
        readings.extend(lists.iter().flat_map(|(words, after)| [words[index % words.len()], after]));
        readings.push('\n');
    }
    SIGNS.keys().copied().filter(|&feature| shows(&readings, feature)).collect()
}
