//! Proofs of the transfer functions: on each pair of edge stamps, for every value in them.

#[path = "../../tests/it/edges.rs"]
mod edges;

use std::io;

use playc::internals::ir::{LARGEST_INT, Op, Stamp, transfer};
use playc::internals::opt::rules::{Rule, Term};

use crate::smt::{Case, Query};
use crate::{Answer, Solver, assignments};

/// Written as in rules.txt. cvc5 takes too long over `min`, `max` and the four of arithmetic.
const OPERATIONS: [&str; 15] = [
    "-a", "abs(a)", "floor(a)", "ceil(a)", "trunc(a)", "round(a)", "a < b", "a <= b", "a == b", "a & b", "a | b",
    "a ^ b", "a << b", "a >> b", "a >>> b",
];

/// Returns whether all are proved.
pub fn prove(solver: &Solver) -> io::Result<bool> {
    let mut all_hold = true;
    for text in OPERATIONS {
        let pattern = Rule::parse(format!("stamp {text} => a").leak()).expect("an operation").pattern;
        let Term::Operation(op, operands) = &pattern else { unreachable!("an operation") };
        let on_integers = matches!(op, Op::Arithmetic(op) if op.is_bitwise());
        let mut stamps = edges::number_stamps();
        stamps.retain(|stamp| !on_integers || stamp.is_integer_within(-LARGEST_INT, LARGEST_INT));
        let cases = cases(*op, operands.len(), &stamps);
        let answer = solver.solve(&Query::for_stamps(&pattern, &cases, on_integers))?;
        all_hold &= matches!(answer, Answer::Impossible);
        match answer {
            Answer::Impossible => println!("{text}: proved in {} cases", cases.len()),
            Answer::Found(values) => {
                println!("{text}: FAILED: the result for {} escapes its stamp", assignments(&values))
            }
            Answer::TimedOut => println!("{text}: FAILED: timed out"),
        }
    }
    Ok(all_hold)
}

fn cases(op: Op, arity: usize, stamps: &[Stamp]) -> Vec<Case<'_>> {
    let seconds = if arity == 1 { &stamps[..1] } else { stamps };
    let pairs = stamps.iter().flat_map(|a| seconds.iter().map(move |b| [a, b][..arity].to_vec()));
    pairs.map(|operands| Case { result: transfer(op, &operands), operands }).collect()
}
