//! A whole program: the helpers it uses, its inputs, its top-level statements, and a last look at its variables.

use crate::draft::Draft;
use crate::generator::Generator;
use crate::scope::BindingKind;
use crate::types::Type;
use crate::{Dialect, Feature, Request};

/// The steps that one top-level statement may take.
const ITEM_LIMIT: u32 = 4000;
/// The same for the large statement, which comes first and counts as a few lines.
const LARGE_LIMIT: u32 = 12_000;
const LARGE_LINES: usize = 8;
/// A program has a large statement only if it has room for this many lines.
const ROOM_FOR_LARGE: usize = 40;
/// In a top-level statement, the line after which the next module starts.
const MODULE_BREAK: &str = "\n---\n";
/// Beyond this many top-level bindings the oldest are printed and forgotten, which keeps the work linear.
const MOST_BINDINGS: usize = 64;
/// About how many lines the helpers and the last prints take.
const FRAME_LINES: usize = 6;
/// The agenda has every second statement, and starts again after this many.
const AGENDA_PERIOD: usize = 20;
/// In a program about the object model, one statement in this many is not an episode.
const EPISODE_PERIOD: usize = 3;
/// The longest episode has fewer lines.
const ROOM_FOR_EPISODE: usize = 40;

/// The first word draws the swarm and the inputs; each further word writes one top-level statement.
pub(crate) fn write(mut words: impl Iterator<Item = u64>, request: &Request) -> Draft {
    let header = words.next().unwrap_or_default();
    let mut generator = Generator::new(header, request);
    generator.begin_item(!header, ITEM_LIMIT);
    let mut modules = Vec::new();
    let mut parts = generator.inputs();
    let mut lines = parts.len() + FRAME_LINES;
    for index in 0.. {
        let left = request.config.lines.saturating_sub(lines);
        let Some(word) = (left > 0).then(|| words.next()).flatten() else { break };
        if index == 0 && generator.swarm.is_large && left >= ROOM_FOR_LARGE {
            generator.begin_item(!word, LARGE_LIMIT);
            parts.extend(generator.special_item("large"));
            lines += LARGE_LINES;
        }
        generator.begin_item(word, ITEM_LIMIT);
        let item = generator.without_banned(|generator| generator.item(index, left)).unwrap_or_default();
        lines += item.lines().count().max(1);
        let (here, next) = item.split_once(MODULE_BREAK).unzip();
        parts.push(here.unwrap_or(&item).to_owned());
        if next.is_some() || generator.tries(Feature::Modules, 20) {
            generator.end_module();
            modules.push(std::mem::replace(&mut parts, Vec::from_iter(next.map(str::to_owned))).join("\n"));
        }
    }
    generator.begin_item(header.rotate_left(32), ITEM_LIMIT);
    parts.extend(generator.ending());
    modules.push(parts.join("\n"));

    let Generator { helpers, features, dice, .. } = generator;
    modules[0].insert_str(0, &String::from_iter(helpers.values().flat_map(|helper| [helper, "\n"])));
    Draft { modules, helpers: helpers.into_keys().collect(), features, audience: request.audience, dice }
}

impl Generator {
    /// A few variables to compute with, whose values the compiler can know only in part.
    fn inputs(&mut self) -> Vec<String> {
        let extra = *self.dice.pick(&[Type::Small, Type::Int, Type::Finite, Type::Primitive]);
        let input = |ty: Type| {
            ["Input", "Literal"].into_iter().find_map(|kind| {
                self.without_banned(|this| {
                    let value = this.symbol(&format!("{}{kind}", ty.name()), 0);
                    this.bind(ty, &value)
                })
            })
        };
        [Type::Int, Type::Num, extra].into_iter().filter_map(input).collect()
    }

    fn item(&mut self, index: usize, lines_left: usize) -> String {
        let mut parts = Vec::new();
        if self.scope.len() > MOST_BINDINGS {
            let oldest: Vec<_> = self.scope.drain(..self.scope.len() - MOST_BINDINGS * 3 / 4).collect();
            parts = self.print_names(&oldest);
        }
        let is_episode = self.swarm.dialect == Dialect::Objects && index % EPISODE_PERIOD != 1;
        if let Some(episode) = is_episode.then(|| self.episode()).flatten() {
            parts.push(episode);
            return parts.join("\n");
        }
        let due = self.swarm.agenda.get(index % AGENDA_PERIOD / 2).filter(|_| index % 2 == 1).copied();
        self.room = lines_left.min(if due.is_some() { 30 } else { self.dice.between(8, 36) });
        let idiom = due.and_then(|due| self.choose_by("idiom", |_, section| u32::from(section.feature == Some(due))));
        parts.push(match idiom {
            Some(choice) => self.idiom(choice),
            None => self.statement(),
        });
        parts.join("\n")
    }

    /// `None` if the features of them all are left out.
    pub(crate) fn episode(&mut self) -> Option<String> {
        self.room = ROOM_FOR_EPISODE;
        let choice = self.choose("episode").or_else(|| self.choose_by("episode", |_, section| section.weight))?;
        Some(self.apply(choice, 1))
    }

    /// A rule of a symbol that few programs have, whatever weights this one gives its features.
    fn special_item(&mut self, symbol: &str) -> Option<String> {
        self.without_banned(|this| {
            this.room = ROOM_FOR_LARGE;
            let choice =
                this.choose_by(symbol, |swarm, section| section.weight * u32::from(swarm.has(section.feature)));
            choice.map(|choice| this.apply(choice, 0)).unwrap_or_default()
        })
    }

    /// A later module may read what this one declares, but not assign it.
    fn end_module(&mut self) {
        self.scope.retain(|binding| binding.kind != BindingKind::Repeat);
        for binding in self.scope.iter_mut().filter(|binding| binding.is_name()) {
            binding.kind = BindingKind::Constant;
        }
    }

    fn ending(&mut self) -> Vec<String> {
        let mut parts = self.print_names(&self.scope);
        if self.helpers.contains_key("checksum") {
            parts.push("console.log(checksum);".to_owned());
        }
        if self.swarm.ends_in_error {
            self.context.catching = true;
            self.room = 10;
            parts.extend(self.without_banned(|this| this.symbol("fatal", 1)));
        } else if self.swarm.has_closing {
            parts.extend(self.special_item("closing"));
        }
        parts
    }
}
