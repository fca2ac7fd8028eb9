//! Names a mistake. The name becomes a finding's id, so it has only what all failures of one bug have in common.

use playc::internals::ir::{Graph, NodeId, Op};
use playc::internals::x64::{Form, Meaning, register_name};

use super::follow::{Executed, Mistake};
use super::forms::Likeness;
use crate::failure::{Behaviour, Failure, Kind};

/// Of a tool's complaint. The later ones tend to list its data.
const MOST_WORDS: usize = 12;

/// Without the fields, keys and kinds that it is applied to.
fn operation(graph: &Graph, node: NodeId) -> String {
    match graph[node].op {
        Op::Arithmetic(op) => format!("{op:?}"),
        Op::Math(function) => format!("Math.{}", function.name()),
        Op::Service(service, _) => format!("{service:?}"),
        op => format!("{op:?}").chars().take_while(char::is_ascii_alphanumeric).collect(),
    }
}

fn form_name(form: Form) -> String {
    if let Form::Held(repr) = form { format!("{repr:?}") } else { format!("{form:?}") }
}

fn culprit(graph: &Graph, step: Executed) -> String {
    match (step.callee, step.owner) {
        (Some(entry), _) => format!("the call of {}", entry.symbol()),
        (None, Some(owner)) => operation(graph, owner),
        (None, None) => "code before a loop or a function's body".into(),
    }
}

pub fn of_instruction(graph: &Graph, step: Executed, mistake: &Mistake) -> String {
    let culprit = culprit(graph, step);
    match *mistake {
        // The victim is any value, and a stub's fault shows at each of its callers.
        Mistake::Clobber(16..) => "an SSE register is overwritten".into(),
        Mistake::Clobber(bit) => format!("{} is overwritten", register_name(bit)),
        Mistake::SpoiltInput => format!("{culprit} overwrites its input"),
        Mistake::Value { is_made: true, .. } | Mistake::Contents | Mistake::Path | Mistake::Stop
            if step.callee.is_some() =>
        {
            format!("{culprit} goes wrong")
        }
        Mistake::Value { meaning: Meaning { node, form, is_converted, .. }, .. } => {
            let maker = match graph[node].op {
                Op::Constant(_) => "a constant".into(),
                _ if is_converted => "a conversion".into(),
                _ => operation(graph, graph.origin(node)),
            };
            format!("{maker} gives a wrong {}", form_name(form))
        }
        Mistake::Contents => format!("{culprit} stores wrongly"),
        Mistake::Barrier if step.callee.is_some() => format!("{culprit} misses the barrier"),
        Mistake::Barrier => {
            let is_field = step.owner.is_some_and(|node| matches!(graph[node].op, Op::StoreField(..) | Op::New(_)));
            format!("a store of {} misses the barrier", if is_field { "a field" } else { "an element" })
        }
        Mistake::Path => format!("{culprit} goes the wrong way"),
        Mistake::Stop => format!("{culprit} crashes or hangs"),
    }
}

/// Whether the instruction is to blame even if the failure needs the collector, which then only shows it.
pub fn is_certain(graph: &Graph, step: Executed, mistake: &Mistake) -> bool {
    match mistake {
        Mistake::Clobber(_) | Mistake::SpoiltInput | Mistake::Barrier => true,
        Mistake::Contents => step.owner.is_some_and(|node| graph[node].op.site().is_some()),
        Mistake::Value { .. } | Mistake::Path | Mistake::Stop => false,
    }
}

/// A cell that was freed too soon shows where it is next loaded, which tells what the collector overlooked.
pub fn of_loss(graph: &Graph, mistake: &Mistake) -> &'static str {
    let Mistake::Value { meaning, likeness, .. } = mistake else { return "damages the heap" };
    match graph[graph.origin(meaning.node)].op {
        _ if *likeness == Likeness::SameLength => "frees the parts of a string",
        _ if !matches!(mistake, Mistake::Value { is_made: true, .. }) => "frees what a frame holds",
        Op::LoadGlobal(_) => "frees what a global holds",
        Op::LoadField(..) | Op::GetNamed(_) => "frees what an object holds",
        Op::LoadElement(_) | Op::LoadTyped(..) | Op::GetKeyed | Op::Pop | Op::Shift => "frees an element",
        _ => "damages the heap",
    }
}

/// Every value was right, so only printing and ending are left. Nothing if the traced run did not fail.
pub fn of_ending(Failure { expected, .. }: &Failure, actual: &Behaviour) -> Option<String> {
    let kind = actual.deviation_from(expected)?;
    let same = expected.stdout.iter().zip(&actual.stdout).take_while(|(ours, theirs)| ours == theirs).count();
    let printed = [expected, actual].map(|behaviour| behaviour.stdout.get(same).copied());
    Some(match printed {
        _ if kind != Kind::WrongOutput => format!("{kind} after the last operation"),
        [None, _] | [_, None] => "the output has the wrong length".into(),
        [Some(b' ' | b'\n'), _] | [_, Some(b' ' | b'\n')] => "printing lays a value out wrongly".into(),
        [Some(b'0'..=b'9' | b'-'), _] => "printing spells a number wrongly".into(),
        _ => "printing spells a value wrongly".into(),
    })
}

/// The complaint of the assembler or the register allocator, without what it quotes and counts.
pub fn of_refusal(refusal: &Behaviour) -> String {
    let line = refusal.stderr.lines().find_map(|line| Some(line.split_once("Error: ")?.1));
    let line = line.or(refusal.stderr.lines().last()).unwrap_or_default();
    let unquoted: String = line.split(['`', '\'']).step_by(2).collect();
    let words = unquoted.split(|each: char| !each.is_ascii_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !word.contains(|each: char| each.is_ascii_digit()));
    words.take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}
