//! Unicode's properties and cases, as `scripts/unicode-tables.mjs` found them under Node.

use alloc::vec::Vec;

use super::set::CharacterSet;

/// A line for each set: its names with `|` between them, then the distances between its bounds, in base 36.
const PROPERTIES: &str = include_str!("properties.txt");

/// Without and with the flags `u` and `v`: each character that matches a lesser one, in order, with the least of those.
static CASES: [&[(u32, u32)]; 2] = include!("cases.in");

/// What `\p{name}` stands for.
pub fn property(name: &str) -> Option<CharacterSet> {
    let (family, value) = match name.split_once('=') {
        None => (&["", "gc="][..], name),
        Some(("General_Category" | "gc", value)) => (&["gc="][..], value),
        Some(("Script" | "sc", value)) => (&["sc="][..], value),
        Some(("Script_Extensions" | "scx", value)) => (&["scx="][..], value),
        Some(_) => return None,
    };
    let is_it =
        |name: &str| !value.contains('=') && family.iter().any(|prefix| name.strip_prefix(prefix) == Some(value));
    let mut words = PROPERTIES
        .lines()
        .map(|line| line.split(' '))
        .find(|words| words.clone().next().is_some_and(|names| names.split('|').any(is_it)))?;
    words.next();
    let mut bound = 0;
    let advance = |word| {
        bound += u32::from_str_radix(word, 36).expect("a distance");
        bound
    };
    let bounds: Vec<u32> = words.map(advance).collect();
    Some(CharacterSet::new(bounds.as_chunks().0.iter().map(|&[first, end]| (first, end - 1))))
}

/// Equal for characters that differ only in case.
pub fn canonical(character: u32, reads_points: bool) -> u32 {
    let cases = CASES[usize::from(reads_points)];
    cases.binary_search_by_key(&character, |&(each, _)| each).map_or(character, |index| cases[index].1)
}

/// The set with every character that differs from a member only in case.
pub fn in_any_case(set: &CharacterSet, reads_points: bool) -> CharacterSet {
    let cases = CASES[usize::from(reads_points)];
    let single = |character| (character, character);
    let within = |&(first, last): &(u32, u32)| {
        cases[cases.partition_point(|&(each, _)| each < first)..].iter().take_while(move |&&(each, _)| each <= last)
    };
    let least = set.union(&CharacterSet::new(set.ranges().iter().flat_map(within).map(|&(_, least)| single(least))));
    let highest = least.ranges().last().map_or(0, |&(_, last)| last);
    let others = cases.iter().filter(|&&(_, each)| each <= highest && least.contains(each));
    least.union(&CharacterSet::new(others.map(|&(each, _)| single(each))))
}
