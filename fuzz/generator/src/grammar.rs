//! The templates in `grammar/`, parsed once.
//!
//! A section opens with `== SYMBOL FEATURE OPTION...` and has a rule on each line, or with `===` and has a rule in
//! each paragraph. `docs/generator.md` lists the options and the holes.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use crate::function::CALLBACK_COST;
use crate::types::Type;
use crate::{Feature, signs};

const FILES: &[&str] = &[
    include_str!("../grammar/literals.txt"),
    include_str!("../grammar/expressions.txt"),
    include_str!("../grammar/identities.txt"),
    include_str!("../grammar/statements.txt"),
    include_str!("../grammar/semantics.txt"),
    include_str!("../grammar/classes.txt"),
    include_str!("../grammar/checks.txt"),
    include_str!("../grammar/loops.txt"),
    include_str!("../grammar/headers.txt"),
    include_str!("../grammar/ranges.txt"),
    include_str!("../grammar/large.txt"),
    include_str!("../grammar/switches.txt"),
    include_str!("../grammar/escape.txt"),
    include_str!("../grammar/threads.txt"),
    include_str!("../grammar/full-library.txt"),
    include_str!("../grammar/full-syntax.txt"),
    include_str!("../grammar/hostile.txt"),
    include_str!("../grammar/typescript.txt"),
    include_str!("../grammar/closing.txt"),
    include_str!("../grammar/drills.txt"),
    include_str!("../grammar/operators.txt"),
    include_str!("../grammar/counters.txt"),
    include_str!("../grammar/kernels.txt"),
    include_str!("../grammar/scenes.txt"),
    include_str!("../grammar/links.txt"),
    include_str!("../grammar/forms.txt"),
    include_str!("../grammar/sequences.txt"),
    include_str!("../grammar/episodes.txt"),
    include_str!("../grammar/exotics.txt"),
    include_str!("../grammar/patches.txt"),
    include_str!("../grammar/protocols.txt"),
    include_str!("../grammar/coroutines.txt"),
    include_str!("../grammar/texts.txt"),
    include_str!("../grammar/bigints.txt"),
    include_str!("../grammar/buffers.txt"),
    include_str!("../grammar/bulk.txt"),
    include_str!("../grammar/workouts.txt"),
];

/// About how many steps a line of a template takes, apart from its holes.
const LINE_COST: u32 = 4;

static SECTIONS: LazyLock<BTreeMap<&str, Vec<Section>>> = LazyLock::new(|| {
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    for text in FILES.iter().flat_map(|file| file.split("\n==").skip(1)) {
        let section = Section::parse(text);
        sections.entry(section.symbol).or_default().push(section);
    }
    sections
});

pub(crate) fn sections(symbol: &str) -> &'static [Section] {
    SECTIONS.get(symbol).map_or(&[], Vec::as_slice)
}

/// What running a piece of code takes and does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demands {
    /// About how many steps.
    pub cost: u32,
    /// It may print, lock, or write what it did not make.
    pub effect: bool,
    pub throws: bool,
}

#[derive(Default)]
pub(crate) struct Section {
    symbol: &'static str,
    pub feature: Option<Feature>,
    pub weight: u32,
    /// How often each hole may run.
    pub turns: u32,
    /// Its holes may run on several threads at once.
    pub isolated: bool,
    /// The most copies of what its rules repeat.
    pub repeat: Option<usize>,
    /// The drills or episodes that it serves; all if there are none.
    pub topics: Vec<&'static str>,
    /// The numbers in its lists sometimes give way to odd ones, and in a drill its operators to their siblings.
    pub strays: bool,
    /// Its holes take no notice of what the program favours.
    pub even: bool,
    pub rules: Vec<GrammarRule>,
    demands: Demands,
    top_level: bool,
}

pub(crate) struct GrammarRule {
    pub text: String,
    pub lines: usize,
    pub demands: Demands,
    /// The types of the places that it assigns.
    pub places: Vec<Type>,
    pub jumps: bool,
    /// It ends a module, or its section says so.
    pub needs_top_level: bool,
    /// Its section's feature, and those on its `+` line.
    declared: Vec<Feature>,
    /// The features whose signs it shows. Only a request that bans some needs them.
    shown: OnceLock<Vec<Feature>>,
}

impl GrammarRule {
    pub fn uses(&self, feature: Feature) -> bool {
        self.declared.contains(&feature) || self.shown.get_or_init(|| signs::in_template(&self.text)).contains(&feature)
    }
}

impl Section {
    fn parse(text: &'static str) -> Self {
        let (header, body) = text.split_once('\n').expect("a section has rules");
        let separator = if header.starts_with('=') { "\n\n" } else { "\n" };
        let words: Vec<_> = header.trim_start_matches('=').split_whitespace().collect();
        let [symbol, feature, options @ ..] = &words[..] else { panic!("`{header}` lacks a symbol or a feature") };
        let known = (*feature != "-").then(|| feature_named(feature));

        let demands = Demands { effect: *symbol == "idiom", ..Demands::default() };
        let mut section = Self { symbol, feature: known, weight: 2, turns: 1, demands, ..Self::default() };
        options.iter().for_each(|option| section.set(option));
        section.rules = body.split(separator).filter_map(|text| section.rule(text)).collect();
        section
    }

    fn set(&mut self, option: &'static str) {
        let number = |digits: &str| digits.parse::<u32>().expect("an option's value is a number");
        match option.split_once('=').unwrap_or((option, "")) {
            ("weight", digits) => self.weight = number(digits),
            ("turns", digits) => self.turns = number(digits),
            ("cost", digits) => self.demands.cost += number(digits),
            ("repeat", digits) => self.repeat = Some(number(digits) as usize),
            ("topic", names) => self.topics = names.split(',').collect(),
            ("strays", _) => self.strays = true,
            ("even", _) => self.even = true,
            ("effect", _) => self.demands.effect = true,
            ("throws", _) => self.demands.throws = true,
            ("top-level", _) => self.top_level = true,
            ("isolated", _) => self.isolated = true,
            ("calls", _) => {
                self.demands.effect = true;
                self.demands.cost += CALLBACK_COST;
            }
            _ => panic!("`{option}` is no option"),
        }
    }

    fn rule(&self, text: &str) -> Option<GrammarRule> {
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let (notes, lines): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("+ "));
        let noted = notes.iter().flat_map(|note| note.split(' ').skip(1)).map(feature_named);
        let own_cost = LINE_COST * (lines.len().checked_sub(1)? as u32);
        let text = lines.join("\n");
        let place = |rest| Type::named(leading_word(rest)).expect("a place has a type");
        Some(GrammarRule {
            lines: lines.len(),
            demands: Demands { cost: (self.demands.cost + own_cost) * self.turns, ..self.demands },
            places: text.split("@=").skip(1).map(place).collect(),
            needs_top_level: lines.contains(&"---") || self.top_level,
            jumps: text.contains("@jump"),
            declared: noted.chain(self.feature).collect(),
            shown: OnceLock::new(),
            text,
        })
    }
}

pub(crate) fn feature_named(name: &str) -> Feature {
    Feature::named(name).unwrap_or_else(|| panic!("the grammar names `{name}`, which is no feature"))
}

pub(crate) fn leading_word(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len())]
}
