//! A whole program: the helpers it uses, its inputs, its top-level statements, and a last look at its variables.

use crate::generator::Generator;
use crate::statement::print_names;
use crate::types::Type;
use crate::{Config, Feature, Generated};

/// The steps that one top-level statement may take.
const ITEM_LIMIT: u32 = 4000;
/// Beyond this many top-level bindings the oldest are printed and forgotten, which keeps the work linear.
const MOST_BINDINGS: usize = 64;
/// About how many lines the helpers and the last prints take.
const FRAME_LINES: usize = 6;
/// The agenda has every second statement, and starts again after this many.
const AGENDA_PERIOD: usize = 20;

/// The first word draws the swarm and the inputs; each further word writes one top-level statement.
pub(crate) fn write(mut words: impl Iterator<Item = u64>, config: &Config) -> Generated {
    let header = words.next().unwrap_or_default();
    let mut generator = Generator::new(header, config.dialect);
    generator.begin_item(!header, ITEM_LIMIT);
    let mut parts = generator.inputs();
    let mut lines = parts.len() + FRAME_LINES;
    for index in 0.. {
        let left = config.lines.saturating_sub(lines);
        let Some(word) = (left > 0).then(|| words.next()).flatten() else { break };
        generator.begin_item(word, ITEM_LIMIT);
        let item = generator.item(index, left);
        lines += item.lines().count();
        parts.push(item);
    }
    generator.begin_item(header.rotate_left(32), ITEM_LIMIT);
    parts.extend(generator.ending());
    let source = generator.helper_declarations().into_iter().chain(parts).map(|part| part + "\n").collect();
    Generated { source, features: generator.features.into_iter().collect() }
}

impl Generator {
    /// A few variables to compute with, whose values the compiler can know only in part.
    fn inputs(&mut self) -> Vec<String> {
        let extra = *self.dice.pick(&[Type::Small, Type::Int, Type::Finite, Type::Primitive]);
        let input = |ty: Type| {
            let value = self.symbol(&format!("{}Input", ty.name()), 0);
            self.bind(ty, &value)
        };
        [Type::Int, Type::Num, extra].map(input).into()
    }

    fn item(&mut self, index: usize, lines_left: usize) -> String {
        let mut parts = Vec::new();
        if self.scope.len() > MOST_BINDINGS {
            let oldest: Vec<_> = self.scope.drain(..self.scope.len() - MOST_BINDINGS * 3 / 4).collect();
            parts = print_names(&oldest);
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

    fn ending(&mut self) -> Vec<String> {
        let mut parts = print_names(&self.scope);
        if self.helpers.contains("checksum") {
            parts.push("console.log(checksum);".to_owned());
        }
        if self.swarm.ends_in_error {
            self.features.insert(Feature::UncaughtError);
            self.context.catching = true;
            self.room = 10;
            parts.push(self.symbol("fatal", 1));
        }
        parts
    }

    fn helper_declarations(&mut self) -> Vec<String> {
        self.scope.clear();
        self.room = usize::MAX;
        std::mem::take(&mut self.helpers).iter().map(|helper| self.symbol(helper, 0)).collect()
    }
}
