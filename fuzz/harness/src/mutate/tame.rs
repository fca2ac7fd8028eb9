//! Makes a long-running program short, so that benchmarks and stress tests can be ancestors too.

use playc_oracle::Fuel;
use playc_syntax::ast::{Expr, ExprKind, Literal, Program};
use playc_syntax::visit::{VisitMut, mutable};

use super::breed::{Individual, Unfit};
use crate::subject::Rejection;

/// About ten times what a generated program uses. A line of descent runs its members a few dozen times.
const MODEST: Fuel = Fuel { steps: 200_000, bytes: 8 << 20, ..Fuel::DEFAULT };

/// The program as one JavaScript file, with smaller counts if it needs them. Call it on a large stack.
pub fn tame(program: &Program) -> Result<Individual, Unfit> {
    let with_counts_below = |limit| {
        let mut program = program.clone();
        Shrink { limit }.visit_block(&mut program.body);
        playc_syntax::print(&program)
    };
    let whole = playc_syntax::print(program);
    match Individual::new(&whole, MODEST) {
        Err(Unfit::Rejected(Rejection::OutOfFuel)) => {}
        verdict => return verdict,
    }
    let is_sound = |tamed: &Individual| tamed.subject.outcome.ending != playc_oracle::Ending::Uncaught;
    let mut tamed =
        [2000.0, 200.0, 20.0, 5.0].into_iter().map(|limit| Individual::new(&with_counts_below(limit), MODEST));
    tamed.find_map(|tamed| tamed.ok().filter(is_sound)).map_or_else(|| Individual::new(&whole, Fuel::DEFAULT), Ok)
}

/// People write counts as round numbers, and masks, primes and edges otherwise.
struct Shrink {
    limit: f64,
}

impl VisitMut for Shrink {
    fn visit_expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Literal(Literal::Number(count)) if *count % 10.0 == 0.0 && *count < 1e10 => {
                *count = count.min(self.limit);
            }
            _ => mutable::walk_expr(self, expr),
        }
    }
}
