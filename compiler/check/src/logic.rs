//! Formulas over numbered facts, kept as reduced ordered decision diagrams.
//!
//! The form is canonical: De Morgan's laws, double negation, absorption and every other law of logic turn a formula
//! into the very same node, so equivalent conditions cannot be told apart.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The work that the formulas of one condition may cost.
const MAX_STEPS: u32 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Constant(bool),
    Decision(u32),
}

/// `if fact { yes } else { no }`, where both sides mention only lower facts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DecisionNode {
    pub fact: usize,
    pub yes: Formula,
    pub no: Formula,
}

#[derive(Default)]
pub struct Formulas {
    decisions: IndexSet<DecisionNode, FxBuildHasher>,
    choices: FxHashMap<[Formula; 3], Formula>,
    steps: u32,
}

impl Formulas {
    pub fn renew_budget(&mut self) {
        self.steps = 0;
    }

    pub fn decision(&self, formula: Formula) -> Option<DecisionNode> {
        if let Formula::Decision(index) = formula { Some(self.decisions[index as usize]) } else { None }
    }

    pub fn fact(&mut self, fact: usize) -> Formula {
        self.decide(DecisionNode { fact, yes: Formula::Constant(true), no: Formula::Constant(false) })
    }

    fn decide(&mut self, decision: DecisionNode) -> Formula {
        if decision.yes == decision.no {
            decision.yes
        } else {
            Formula::Decision(self.decisions.insert_full(decision).0 as u32)
        }
    }

    /// `test ? yes : no`, which expresses every connective; `None` once the budget is spent.
    pub fn choose(&mut self, test: Formula, yes: Formula, no: Formula) -> Option<Formula> {
        let operands = [test, yes, no];
        match operands {
            [Formula::Constant(holds), ..] => return Some(if holds { yes } else { no }),
            [_, Formula::Constant(true), Formula::Constant(false)] => return Some(test),
            _ if let Some(&known) = self.choices.get(&operands) => return Some(known),
            _ if self.steps == MAX_STEPS => return None,
            _ => self.steps += 1,
        }
        let fact = operands.iter().filter_map(|&operand| self.decision(operand)).map(|decision| decision.fact).max()?;
        let mut side = |holds: bool| {
            let [test, yes, no] = operands.map(|operand| match self.decision(operand) {
                Some(decision) if decision.fact == fact && holds => decision.yes,
                Some(decision) if decision.fact == fact => decision.no,
                _ => operand,
            });
            self.choose(test, yes, no)
        };
        let decision = DecisionNode { fact, yes: side(true)?, no: side(false)? };
        let formula = self.decide(decision);
        self.choices.insert(operands, formula);
        Some(formula)
    }
}
