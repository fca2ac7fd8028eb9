//! The walk over the syntax tree.

mod bigint;
mod class;
mod convert;
mod coroutine;
mod expression;
mod function;
mod iteration;
mod operator;
mod pattern;
mod site_constants;
mod statement;
mod variable;

pub(crate) use function::Role;

use crate::machine::{Abrupt, Eval, Machine};
use crate::model::{Author, Scope};

impl Machine<'_> {
    pub fn run_program(&mut self) -> Eval<()> {
        let root = Scope::root(&mut self.heap, Author::Program);
        match self.block(&self.program.body, &root) {
            Err(Abrupt::Throw(error)) => {
                let helper = if self.openness().awaits_at_top { "$failAfterAwait" } else { "$fail" };
                self.call_helper(helper, vec![*error]).map(drop)?;
            }
            result => result.map(drop)?,
        }
        self.call_helper("$runEventLoop", Vec::new())?;
        self.call_helper("$finish", Vec::new()).map(drop)
    }
}
