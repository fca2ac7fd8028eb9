//! What a character class holds, and which characters count as one where case is ignored.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regress::Regex;
use rustc_hash::FxHashMap;

pub(super) const LINE_ENDS: [u32; 4] = [0x0a, 0x0d, 0x2028, 0x2029];

#[derive(Clone, Copy, Default)]
pub(super) struct Folding {
    pub ignores_case: bool,
    pub reads_points: bool,
    /// The flag `v`, under which each operand of a class ignores case by itself.
    pub has_set_operations: bool,
}

/// For each character that has a case, all that count as it: without the flags `u` and `v`, and with one.
static ALIKE: LazyLock<[FxHashMap<u32, Vec<u32>>; 2]> = LazyLock::new(|| {
    let of_unit = |letter: char| {
        let upper = String::from_iter(letter.to_uppercase());
        let is_kept = upper.encode_utf16().count() > 1 || upper.is_ascii() != letter.is_ascii();
        if is_kept { letter.to_string() } else { upper }
    };
    // Simple case folding joins the same characters as this round trip, but for the dotless i.
    let of_point = |letter: char| match letter {
        'ı' => letter.to_string(),
        _ => letter.to_lowercase().flat_map(char::to_uppercase).collect(),
    };
    [of_unit, of_point].map(|canonical: fn(char) -> String| {
        let mut kinds = FxHashMap::<String, Vec<u32>>::default();
        let has_case = |&letter: &char| letter.to_lowercase().ne([letter]) || letter.to_uppercase().ne([letter]);
        for letter in ('\0'..'\u{20000}').filter(has_case) {
            kinds.entry(canonical(letter)).or_default().push(letter.into());
        }
        kinds.values().flat_map(|kind| kind.iter().map(|&letter| (letter, kind.clone()))).collect()
    })
});

impl Folding {
    /// Whether `holds` is true of a character that counts as this one.
    fn any(self, character: u32, holds: impl Fn(u32) -> bool) -> bool {
        let alike = || ALIKE[usize::from(self.reads_points)].get(&character);
        holds(character) || self.ignores_case && alike().is_some_and(|alike| alike.iter().any(|&one| holds(one)))
    }

    pub fn are_same(self, one: &[u32], other: &[u32]) -> bool {
        one.len() == other.len() && one.iter().zip(other).all(|(&a, &b)| self.any(a, |alike| alike == b))
    }
}

/// A set of characters, and under the flag `v` of strings too.
pub(super) enum Class {
    Range(RangeInclusive<u32>),
    String(Vec<u32>),
    /// It matches the whole of a member.
    Property(Regex),
    PropertyOfStrings(Regex),
    Not(Box<Class>),
    Union(Vec<Class>),
    Intersection(Vec<Class>),
    Difference(Vec<Class>),
}

impl Class {
    pub fn holds(&self, text: &[u32], folding: Folding) -> bool {
        let holds = |class: &Class| class.holds(text, folding);
        match (self, text) {
            (Self::Range(range), &[character]) => folding.any(character, |alike| range.contains(&alike)),
            (Self::Range(_), _) => false,
            (Self::String(member), _) => folding.are_same(member, text),
            (Self::Property(whole), &[character]) => folding.any(character, |alike| is_matched(whole, &[alike])),
            (Self::Property(whole) | Self::PropertyOfStrings(whole), _) => is_matched(whole, text),
            (Self::Not(class), _) => text.len() == 1 && !holds(class),
            (Self::Union(classes), _) => classes.iter().any(holds),
            (Self::Intersection(classes), _) => classes.iter().all(holds),
            (Self::Difference(classes), _) => holds(&classes[0]) && !classes[1..].iter().any(holds),
        }
    }

    fn of_ranges(ranges: &[RangeInclusive<char>]) -> Self {
        Self::Union(ranges.iter().map(|range| Self::Range((*range.start()).into()..=(*range.end()).into())).collect())
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { Self::Not(self.into()) } else { self }
    }

    pub fn character(character: u32) -> Self {
        Self::Range(character..=character)
    }

    pub fn dot(takes_line_ends: bool) -> Self {
        Self::Union(LINE_ENDS.into_iter().filter(|_| !takes_line_ends).map(Self::character).collect()).negated_if(true)
    }

    pub fn word() -> Self {
        Self::of_ranges(&['a'..='z', 'A'..='Z', '0'..='9', '_'..='_'])
    }

    /// For `\d` and kin.
    pub fn escape(letter: char) -> Self {
        let class = match letter.to_ascii_lowercase() {
            'd' => Self::of_ranges(&['0'..='9']),
            'w' => Self::word(),
            _ => {
                let spaces = ('\0'..='\u{3000}').filter(|letter| letter.is_whitespace() && *letter != '\u{85}');
                Self::Union(spaces.chain(['\u{feff}']).map(|letter| Self::character(letter.into())).collect())
            }
        };
        class.negated_if(letter.is_ascii_uppercase())
    }

    pub fn property(name: &str, is_negated: bool, folding: Folding) -> Option<Self> {
        let whole = |letter, flags| Regex::with_flags(&format!("^\\{letter}{{{name}}}$"), flags).ok();
        // Without `v`, case is ignored in the complement.
        let is_inside = is_negated && !folding.has_set_operations;
        match whole(if is_inside { 'P' } else { 'p' }, "u") {
            Some(whole) => Some(Self::Property(whole).negated_if(is_negated && !is_inside)),
            None => whole('p', "v").filter(|_| folding.has_set_operations && !is_negated).map(Self::PropertyOfStrings),
        }
    }

    /// ECMAScript's MayContainStrings.
    pub fn may_hold_strings(&self) -> bool {
        match self {
            Self::Range(_) | Self::Property(_) | Self::Not(_) => false,
            Self::String(member) => member.len() != 1,
            Self::PropertyOfStrings(_) => true,
            Self::Union(classes) => classes.iter().any(Self::may_hold_strings),
            Self::Intersection(classes) => classes.iter().all(Self::may_hold_strings),
            Self::Difference(classes) => classes[0].may_hold_strings(),
        }
    }
}

fn is_matched(whole: &Regex, text: &[u32]) -> bool {
    let units = |&point: &u32| match char::from_u32(point) {
        Some(letter) => letter.encode_utf16(&mut [0; 2]).to_vec(),
        None => vec![point as u16],
    };
    whole.find_from_utf16(&Vec::from_iter(text.iter().flat_map(units)), 0).next().is_some()
}
