//! The state of one program in the making, and the choice of a rule that fits the place being written.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::dice::Dice;
use crate::grammar::{self, Demands, GrammarRule, Section};
use crate::scope::Binding;
use crate::swarm::Swarm;
use crate::types::{RecordType, Type};
use crate::{Feature, Request, repeat, signs, twin};

/// How often a part of the program is written afresh because it has a banned feature.
const ATTEMPTS: usize = 12;

#[derive(Clone)]
pub(crate) struct Generator {
    pub dice: Dice,
    pub swarm: Swarm,
    pub scope: Vec<Binding>,
    pub shapes: Vec<Rc<RecordType>>,
    pub context: Situation,
    /// The estimated steps of the present function or top-level statement.
    pub spent: u32,
    /// How many more lines the present top-level statement should take.
    pub room: usize,
    pub features: BTreeSet<Feature>,
    /// The declarations that must head the program, by name.
    pub helpers: BTreeMap<String, String>,
    /// A hole was left empty, because all its rules are banned.
    is_spoiled: bool,
    /// The number of the present top-level statement. It ends each name, so that one statement never renames another's.
    item: usize,
    stems: BTreeMap<String, usize>,
}

/// What holds at the place being written.
#[derive(Clone, Default)]
pub(crate) struct Situation {
    /// How many blocks are open.
    pub nesting: usize,
    /// How often this place may run for each run of its function.
    pub turns: u32,
    /// What `spent` should not exceed.
    pub limit: u32,
    /// Something will catch a throw.
    pub catching: bool,
    /// In code that threads may share: the first binding that it may write.
    pub isolated_from: Option<usize>,
    /// The first binding of the present function.
    pub locals_from: usize,
    /// `this` is in scope, and a plain function would hide it.
    pub in_method: bool,
    /// Templates of the `break`, `continue` and `return` statements that are valid here.
    pub jumps: Vec<String>,
    /// The variable that identities are about.
    pub subject: Option<(String, Type)>,
    /// What the present drill or episode is about.
    pub topic: Option<&'static str>,
    /// The program's favourites do not count here.
    pub even: bool,
    /// The option of the rule being expanded.
    pub strays: bool,
}

pub(crate) type ChosenRule = (&'static Section, &'static GrammarRule);

impl Generator {
    pub fn new(word: u64, request: &Request) -> Self {
        let mut dice = Dice::new(word);
        Self {
            swarm: Swarm::draw(&mut dice, request),
            dice,
            scope: Vec::new(),
            shapes: Vec::new(),
            context: Situation::default(),
            spent: 0,
            room: 0,
            features: BTreeSet::new(),
            helpers: BTreeMap::new(),
            is_spoiled: false,
            item: 0,
            stems: BTreeMap::new(),
        }
    }

    /// Begins a top-level statement, whose choices all come from `word`.
    pub fn begin_item(&mut self, word: u64, limit: u32) {
        self.dice = Dice::new(word);
        self.context = Situation { turns: 1, limit, ..Situation::default() };
        self.spent = 0;
        self.item += 1;
        self.stems.clear();
    }

    pub fn fresh_name(&mut self, stem: &str) -> String {
        let count = self.stems.entry(stem.to_owned()).or_default();
        *count += 1;
        if *count == 1 { format!("{stem}{}", self.item) } else { format!("{stem}{}_{count}", self.item) }
    }

    /// Runs `write` in a scope and context of its own.
    pub fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (context, bindings) = (self.context.clone(), self.scope.len());
        let written = write(self);
        self.context = context;
        self.scope.truncate(bindings);
        written
    }

    /// What `write` writes in the first attempt that has no banned feature. The other attempts leave no trace.
    pub fn without_banned(&mut self, write: impl Fn(&mut Self) -> String) -> Option<String> {
        if self.swarm.banned.is_empty() {
            return Some(write(self));
        }
        for _ in 0..ATTEMPTS {
            let mut attempt = self.clone();
            let text = write(&mut attempt);
            let has_banned = self.swarm.banned.iter().any(|feature| attempt.features.contains(feature));
            if !attempt.is_spoiled
                && !has_banned
                && attempt.helpers.values().chain([&text]).all(|text| self.may_write(text))
            {
                *self = attempt;
                return Some(text);
            }
            self.dice = attempt.dice;
        }
        None
    }

    /// Whether `text` shows no sign of a banned feature.
    pub fn may_write(&self, text: &str) -> bool {
        let text = LazyCell::new(|| twin::javascript(text));
        !self.swarm.banned.iter().any(|&feature| signs::shows(&text, feature))
    }

    /// Has the program start with the declaration of a helper.
    pub fn need_helper(&mut self, name: &str) {
        if self.helpers.contains_key(name) {
            return;
        }
        let mut apart = Self { scope: Vec::new(), room: usize::MAX, ..self.clone() };
        apart.begin_item(self.swarm.dice_for(name).word(), u32::MAX);
        self.helpers.insert(name.to_owned(), apart.symbol(name, 0));
        self.features = apart.features;
        self.is_spoiled = apart.is_spoiled;
    }

    /// Decides whether to use a feature here, `percent` times in a hundred if the program has it at all.
    pub fn tries(&mut self, feature: Feature, percent: u32) -> bool {
        let chosen = self.dice.percent(percent) && self.swarm.weight(Some(feature)) > 0;
        self.features.extend(chosen.then_some(feature));
        chosen
    }

    pub fn charge(&mut self, cost: u32) {
        self.spent = self.spent.saturating_add(cost.saturating_mul(self.context.turns));
    }

    /// The steps that are left for one run of this place.
    pub fn allowance(&self) -> u32 {
        self.context.limit.saturating_sub(self.spent) / self.context.turns
    }

    pub fn permits(&self, demands: Demands) -> bool {
        demands.cost <= self.allowance()
            && (!demands.effect || self.context.isolated_from.is_none())
            && (!demands.throws || self.context.catching)
    }

    /// A rule for `symbol` from the features of this program.
    pub fn choose(&mut self, symbol: &str) -> Option<ChosenRule> {
        self.choose_by(symbol, |swarm, section| section.weight * swarm.weight(section.feature))
    }

    /// A rule for `symbol` that fits here, from a section drawn by `weight`.
    pub fn choose_by(&mut self, symbol: &str, weight: impl Fn(&Swarm, &Section) -> u32) -> Option<ChosenRule> {
        let topic = self.context.topic;
        let is_on_topic = |it: &&Section| it.topics.is_empty() || topic.is_none_or(|topic| it.topics.contains(&topic));
        let on_topic = grammar::sections(symbol).iter().filter(is_on_topic);
        let mut sections: Vec<_> = on_topic.map(|section| (section, weight(&self.swarm, section))).collect();
        loop {
            let section = self.dice.weighted(&sections)?;
            let rules: Vec<_> = section.rules.iter().filter(|rule| self.fits(rule)).collect();
            if !rules.is_empty() {
                return Some((section, *self.pick(&rules, |rule| &rule.text)));
            }
            sections.retain(|(other, _)| !std::ptr::eq(*other, section));
        }
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T], text: impl Fn(&T) -> &str) -> &'a T {
        if self.context.even { self.dice.pick(options) } else { self.swarm.pick(&mut self.dice, options, text) }
    }

    fn fits(&self, rule: &GrammarRule) -> bool {
        self.permits(rule.demands)
            && (rule.lines == 1 || rule.lines <= self.room)
            && (!rule.needs_top_level || self.context.nesting == 0)
            && (!rule.jumps || !self.context.jumps.is_empty())
            && !self.swarm.banned.iter().any(|&feature| rule.uses(feature))
            && rule.places.iter().all(|&ty| !self.places(ty).is_empty())
    }

    /// Expands a rule. What its outermost statements declare stays in scope.
    pub fn apply(&mut self, (section, rule): ChosenRule, depth: usize) -> String {
        self.features.extend(section.feature);
        self.charge(rule.demands.cost);
        self.room = self.room.saturating_sub(rule.lines - 1);
        let outer = self.context.clone();
        self.context.turns = self.context.turns.saturating_mul(section.turns);
        self.context.topic = self.context.topic.or(section.topics.first().copied());
        self.context.strays = section.strays;
        self.context.even |= section.even;
        if section.isolated {
            self.context.isolated_from = Some(self.scope.len());
            self.context.catching = false;
        }
        let text = match section.repeat.map(|most| repeat::count(&mut self.dice, most)) {
            Some(count) => self.expand(&repeat::written_out(&rule.text, count), depth),
            None => self.expand(&rule.text, depth),
        };
        self.context = outer;
        text
    }

    /// Expands a symbol that cannot be done without, from any feature of the dialect if the program's own have no rule.
    pub fn symbol(&mut self, symbol: &str, depth: usize) -> String {
        let in_dialect = |swarm: &Swarm, section: &Section| section.weight * u32::from(swarm.has(section.feature));
        if let Some(choice) = self.choose(symbol).or_else(|| self.choose_by(symbol, in_dialect)) {
            return self.apply(choice, depth);
        }
        assert!(!self.swarm.banned.is_empty(), "the grammar has no rule for `{symbol}` that always fits");
        self.is_spoiled = true;
        String::new()
    }
}
