//! The front end of playc: TypeScript source to a small resolved AST, and back to text.

pub mod ast;
mod diagnostic;
mod intrinsic;
mod source;
mod stack;
mod string;
pub mod visit;

use std::path::Path;

pub use diagnostic::{Diagnostic, Diagnostics};
pub use intrinsic::{InlineIntrinsic, Intrinsic, MathFunction, Service, TypedKind};
pub use source::{FileId, LineIndex, Position, SourceFile, Sources};
pub use stack::on_large_stack;
pub use string::JsString;

pub fn load(_path: &Path) -> Result<ast::Program, Diagnostics> {
    todo!()
}

pub fn parse(_path: &Path, _text: &str) -> Result<ast::Program, Diagnostics> {
    todo!()
}

pub fn print(_program: &ast::Program) -> String {
    todo!()
}

pub fn library() -> &'static Library {
    todo!()
}

pub struct Library {
    pub program: ast::Program,
}

impl Library {
    pub fn export(&self, _name: &str) -> Option<ast::VarId> {
        todo!()
    }

    pub fn node_members(&self, _owner: &str) -> &[&'static str] {
        todo!()
    }
}
