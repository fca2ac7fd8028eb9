//! The text of a blame.

use playc::internals::opt::Transformation;
use playc_syntax::{Position, Sources};
use rustc_hash::FxHashSet;

use super::bisect::{Bisection, GuiltyStep};
use crate::guard::guarded;

/// A longer graph is shown only around its changes.
const WHOLE_GRAPH_LINES: usize = 30;
const CONTEXT_LINES: usize = 4;

pub fn row(label: &str, value: impl std::fmt::Display) -> String {
    format!("{:<10}{value}\n", format!("{label}:"))
}

pub fn verdict(part: &str, needed: Option<&[&str]>) -> String {
    let list = |passes: &[&str]| if passes.is_empty() { "none".into() } else { passes.join(", ") };
    row("blame", part) + &needed.map(|passes| row("needs", list(passes))).unwrap_or_default()
}

/// Describes the transformation at `index`, which is guilty itself or else only brings out a fault of the back end.
pub fn transformation(bisection: &Bisection, step: &GuiltyStep, index: Option<usize>, is_guilty: bool) -> String {
    let Some(index) = index else { return row("rule", format!("none: {} fails before it transforms", step.pass.name)) };
    let Transformation { pass, rule, function, label, function_position, position, .. } = &step.made[index];
    let mut variant = bisection.variant.clone();
    variant.settings.limit = Some(step.earlier() + index + 1);
    let position = if position.is_known() { position } else { function_position };
    let graph_after = |count| {
        let module = step.module_after(count);
        let exists = module.filter(|module| module.functions.is_valid(*function));
        exists.and_then(|module| guarded("print", || module.function_text(*function)).ok()).unwrap_or_default()
    };
    let (before, after) = (graph_after(index), graph_after(index + 1));
    [
        if is_guilty { row("rule", rule) } else { row("shown by", format!("{rule} of {pass}")) },
        row("function", label.escape_debug()),
        row("source", source_line(&bisection.subject.program.sources, *position)),
        row("variant", bisection.runner.setup.describe(&variant)),
        format!("\nbefore:\n{}\nafter:\n{}", marked(&before, &after, '-'), marked(&after, &before, '+')),
    ]
    .concat()
}

pub fn source_line(sources: &Sources, Position { file, line, column }: Position) -> String {
    let Some(index) = line.checked_sub(1) else { return "no line: the library, or the top level as a whole".into() };
    let text = sources[file].text.lines().nth(index as usize).unwrap_or_default();
    format!("{}:{line}:{column}: {}", sources[file].path.display(), crate::failure::printable(text.trim()))
}

/// `graph`, with a mark on each line that `other` lacks.
fn marked(graph: &str, other: &str, mark: char) -> String {
    let (lines, others): (Vec<_>, FxHashSet<_>) = (graph.lines().collect(), other.lines().collect());
    let counterparts: Vec<_> = other.lines().collect();
    let first_change = lines.iter().zip(&counterparts).take_while(|(ours, theirs)| ours == theirs).count();
    let is_changed = |index: usize| lines.get(index).is_some_and(|line| !others.contains(line));
    let is_shown = |index: usize| {
        let mut around = index.saturating_sub(CONTEXT_LINES)..=index + CONTEXT_LINES;
        index == 0 || lines.len() <= WHOLE_GRAPH_LINES || around.any(|near| near == first_change || is_changed(near))
    };
    let show = |(index, line)| match is_shown(index) {
        true => format!("{} {line}\n", if is_changed(index) { mark } else { ' ' }),
        false if is_shown(index - 1) => "    ...\n".into(),
        false => String::new(),
    };
    if lines.is_empty() { "  (no graph)\n".into() } else { lines.iter().enumerate().map(show).collect() }
}
