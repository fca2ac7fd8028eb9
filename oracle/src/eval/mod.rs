//! The walk over the syntax tree.

mod class;
mod convert;
mod expression;
mod function;
mod iteration;
mod operator;
mod pattern;
mod statement;
mod variable;

pub(crate) use function::Role;

use crate::machine::{Eval, Machine};
use crate::model::{Author, Scope};

impl Machine<'_> {
    pub fn run_program(&mut self) -> Eval<()> {
        let root = Scope::root(&mut self.heap, Author::Program);
        self.block(&self.program.body, &root)?;
        self.call_helper("$finish", Vec::new()).map(drop)
    }
}
