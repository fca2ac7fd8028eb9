//! A line of descent: an ancestor, and a few generations of children.

use std::collections::BTreeSet;

use fastrand::Rng;
use playc_oracle::{Fuel, Options};
use playc_syntax::ast::Program;
use playfuzz_generator::{drills, object_drills, workout};

use super::breed::{Individual, Relation, Unfit};
use super::corpus::{self, Corpus};
use super::kept::{Kept, Signal};
use super::screen::{self, Screening};
use crate::Error;
use crate::failure::{Behaviour, Failure};
use crate::recipe::{Dialect, Recipe};
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject};
use crate::variant::Variant;

const GENERATIONS: usize = 6;
/// A child is its parent after this many rounds of edits. The oracle runs after each, and a bad one is undone.
const ROUNDS: usize = 3;
const MOST_EDITS_IN_A_ROUND: usize = 6;
/// Some of the project's programs have no single answer.
const DRAWS_OF_AN_ANCESTOR: usize = 4;
/// A line of drills screens one candidate for each line of `--size`, up to this many.
const MOST_CANDIDATES: u32 = 100;
/// One candidate in this many is an ordinary program.
const ORDINARY_CANDIDATES: u32 = 8;
/// Where the dialects are mixed, one in this many is about the object model.
const OBJECT_CANDIDATES: u32 = 9;
/// Where there are such candidates, one in this many is a workout.
const WORKOUTS: u32 = 23;
/// One line in this many brings reflection into its ancestor, which makes all its children dearer to compile.
const REFLECTIVE_LINES: u8 = 5;
/// Many drills never end. Workouts all do, and need more.
const CANDIDATE_FUEL: Fuel = Fuel { steps: 300_000, bytes: 8 << 20, ..Fuel::DEFAULT };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ancestry {
    #[default]
    Generated,
    BuiltIn,
    User,
    Kept,
    /// The most telling of many fresh programs.
    Drill,
}

impl Ancestry {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generated => "generated",
            Self::BuiltIn => "built-in",
            Self::User => "user",
            Self::Kept => "kept",
            Self::Drill => "drill",
        }
    }
}

pub enum LineOutcome {
    /// The last child that showed something new, or the first that failed its screen.
    Heir(Box<Individual>, Option<Box<Failure>>),
    /// The front end or the oracle panicked on this text.
    Panicked(Behaviour, String),
    /// No child was fit, for this reason the last. It holds the ancestor too.
    Extinct(String, String),
}

/// What happened on the way to an outcome.
#[derive(Default)]
pub struct LineRecord {
    pub origin: Ancestry,
    pub screened: u64,
    /// The native runs among the screens.
    pub executions: u64,
    pub kept: Kept,
}

pub struct Lineage<'a> {
    runner: &'a Runner,
    recipe: &'a Recipe,
    corpus: &'a Corpus,
    /// Hears of each text before anything runs it.
    announce: Announce<'a>,
    /// In place of the screen. It gives no signals.
    pub only: Option<&'a Variant>,
    dice: Rng,
    seen: BTreeSet<Signal>,
    /// The drills that showed something new, in order.
    finalists: Vec<String>,
    /// Why the last round that was undone was.
    setback: Option<String>,
    pub record: LineRecord,
}

pub type Announce<'a> = &'a (dyn Fn(&str) -> Result<(), Error> + Sync);

enum Birth {
    Child(Box<Individual>),
    /// Every round was undone.
    Nothing,
    Panic(Behaviour, String),
}

impl<'a> Lineage<'a> {
    pub fn new(runner: &'a Runner, recipe: &'a Recipe, corpus: &'a Corpus, seed: u64, announce: Announce<'a>) -> Self {
        let origin = if super::is_drill_seed(seed) { Ancestry::Drill } else { Ancestry::default() };
        let (dice, seen, record) =
            (Rng::with_seed(seed), BTreeSet::new(), LineRecord { origin, ..LineRecord::default() });
        Self { runner, recipe, corpus, announce, only: None, dice, seen, finalists: Vec::new(), setback: None, record }
    }

    /// Call it on a large stack.
    pub fn descend(&mut self) -> Result<LineOutcome, Error> {
        if self.record.origin != Ancestry::Drill {
            self.record.origin = self.draw_origin();
        } else if let Some(failure) = self.audition()? {
            return Ok(failure);
        }
        let Some(mut parent) = self.founder()? else {
            return Ok(LineOutcome::Extinct("its ancestor has no single answer".into(), String::new()));
        };
        let mut has_heir = false;
        let brings_reflection = self.recipe.may_reflect() && self.dice.u8(..REFLECTIVE_LINES) == 0;
        for _ in 0..GENERATIONS {
            let relation = match self.dice.u8(..4) {
                _ if brings_reflection && !has_heir => Relation::Reflective,
                0 => Relation::Equivalent,
                _ => Relation::Mutant,
            };
            let mut child = match self.breed(&parent, relation)? {
                Birth::Child(child) => *child,
                Birth::Nothing => continue,
                Birth::Panic(panic, source) => return Ok(LineOutcome::Panicked(panic, source)),
            };
            self.record.screened += 1;
            let subject = &mut child.subject;
            let screening = if relation == Relation::Equivalent && !behave_alike(subject, &parent.subject) {
                (subject.expected, subject.is_recorded) = (parent.subject.expected.clone(), true);
                let failure = self.runner.test(subject, &self.runner.setup.oracle())?;
                Screening::Failed(failure.expect("the oracle differs from what is now expected").into())
            } else {
                self.screen(subject)?
            };
            let signals = match screening {
                Screening::Passed(signals) => signals,
                Screening::Failed(failure) => return Ok(LineOutcome::Heir(child.into(), Some(failure))),
            };
            if self.note(&child.source, signals) || !has_heir {
                (parent, has_heir) = (child, true);
            }
        }
        if has_heir {
            return Ok(LineOutcome::Heir(parent.into(), None));
        }
        Ok(LineOutcome::Extinct(self.setback.take().unwrap_or_else(|| "no edit applies to it".into()), parent.source))
    }

    /// Screens fresh programs, and gives the outcome of the first that fails. A screen costs a tenth of the matrix.
    fn audition(&mut self) -> Result<Option<LineOutcome>, Error> {
        for index in 1..=self.recipe.size.min(MOST_CANDIDATES) {
            let (seed, is_drill) = (self.dice.u64(..), index % ORDINARY_CANDIDATES != 0);
            let source = if is_drill { self.drill(index, seed) } else { self.recipe.program(seed).source };
            (self.announce)(&source)?;
            let fuel = if self.is_workout(index) { Fuel::DEFAULT } else { CANDIDATE_FUEL };
            let options = Options { fuel: Some(fuel), ..Options::default() };
            let subject = match Subject::parse("program.js".as_ref(), &source, &options) {
                Ok(subject) => subject,
                Err(Rejection::Panic(panic)) => return Ok(Some(LineOutcome::Panicked(panic, source))),
                Err(_) => continue,
            };
            self.record.screened += 1;
            match self.screen(&subject)? {
                Screening::Failed(failure) => {
                    return Ok(Some(LineOutcome::Heir(Individual { source, subject }.into(), Some(failure))));
                }
                Screening::Passed(signals) => {
                    if self.note(&source, signals) && is_drill {
                        self.finalists.push(source);
                    }
                }
            }
        }
        Ok(None)
    }

    fn is_workout(&self, index: u32) -> bool {
        index.is_multiple_of(WORKOUTS) && matches!(self.recipe.dialect, Dialect::Mixed | Dialect::Objects)
    }

    fn drill(&self, index: u32, seed: u64) -> String {
        match self.recipe.dialect {
            _ if self.is_workout(index) => workout(seed),
            Dialect::Core | Dialect::Full => drills(seed),
            Dialect::Mixed if !index.is_multiple_of(OBJECT_CANDIDATES) => drills(seed),
            Dialect::Mixed | Dialect::Objects => object_drills(seed),
        }
    }

    /// The user's programs come first. The project's own are left out where the recipe restricts the language.
    fn draw_origin(&mut self) -> Ancestry {
        let Corpus { programs, kept } = self.corpus;
        let weights = [
            (Ancestry::Generated, if self.recipe.is_unrestricted() || programs.is_empty() { 2 } else { 0 }),
            (Ancestry::BuiltIn, if self.recipe.is_unrestricted() { 1 } else { 0 }),
            (Ancestry::User, if programs.is_empty() { 0 } else { 9 }),
            (Ancestry::Kept, if kept.signals() == 0 { 0 } else { 3 }),
        ];
        let lots: Vec<_> = weights.into_iter().flat_map(|(origin, weight)| vec![origin; weight]).collect();
        lots[self.dice.usize(..lots.len())]
    }

    fn founder(&mut self) -> Result<Option<Individual>, Error> {
        for _ in 0..DRAWS_OF_AN_ANCESTOR {
            let Some(source) = self.ancestor(self.record.origin) else { continue };
            (self.announce)(&source)?;
            if let Ok(founder) = Individual::new(&source, Fuel::DEFAULT) {
                return Ok(Some(founder));
            }
        }
        Ok(None)
    }

    fn screen(&mut self, subject: &Subject) -> Result<Screening, Error> {
        let Some(only) = self.only else {
            self.record.executions += 1;
            return screen::screen(self.runner, subject, &screen::draw_variant(&self.runner.setup, &mut self.dice));
        };
        let failure = self.runner.test(subject, only)?;
        Ok(failure.map_or(Screening::Passed(BTreeSet::new()), |failure| Screening::Failed(failure.into())))
    }

    fn ancestor(&mut self, origin: Ancestry) -> Option<String> {
        match origin {
            Ancestry::Generated => Some(self.recipe.program(self.dice.u64(..)).source),
            Ancestry::BuiltIn => corpus::built_in(&mut self.dice).map(String::from),
            Ancestry::User => self.dice.choice(&self.corpus.programs).cloned(),
            Ancestry::Drill => self.finalists.pop().or_else(|| {
                let seed = self.dice.u64(..);
                Some(self.drill(1, seed))
            }),
            Ancestry::Kept => self.dice.choice(self.corpus.kept.programs()).map(String::from),
        }
    }

    /// Half the time a program splices from itself.
    fn donor(&mut self) -> Option<Program> {
        let origin = self.dice.bool().then(|| self.draw_origin())?;
        subject::parse("donor.js".as_ref(), &self.ancestor(origin)?).ok()
    }

    fn breed(&mut self, parent: &Individual, relation: Relation) -> Result<Birth, Error> {
        let (donor, mut child) = (self.donor(), None);
        for _ in 0..ROUNDS {
            let latest: &Individual = child.as_ref().unwrap_or(parent);
            let edits = self.dice.usize(1..=MOST_EDITS_IN_A_ROUND);
            let source =
                latest.edited(relation, edits, donor.as_ref().unwrap_or(&parent.subject.program), &mut self.dice);
            (self.announce)(&source)?;
            match latest.child(&source) {
                Ok(next) => child = Some(next),
                Err(Unfit::Rejected(Rejection::Panic(panic))) => return Ok(Birth::Panic(panic, source)),
                Err(unfit) => self.setback = Some(unfit.reason()),
            }
        }
        let Some(child) = child else { return Ok(Birth::Nothing) };
        (self.announce)(&child.source)?;
        Ok(Birth::Child(child.into()))
    }

    /// Says whether any signal is new both to this line and to the starting corpus.
    fn note(&mut self, source: &str, signals: BTreeSet<Signal>) -> bool {
        let known = &self.corpus.kept;
        let is_new = signals.iter().any(|signal| !self.seen.contains(signal) && !known.has(signal));
        self.record.kept.offer(source, signals.iter().filter(|signal| known.wants(signal, source)).cloned());
        self.seen.extend(signals);
        is_new
    }
}

fn behave_alike(one: &Subject, other: &Subject) -> bool {
    one.expected.deviation_from(&other.expected).is_none()
}
