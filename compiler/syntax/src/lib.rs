//! The front end of playc: TypeScript source to a small resolved AST, and back to text.
//!
//! [`input`] reads a file, `nesting` bounds its depth, oxc parses it, `modules` follows its imports, and `lower`
//! turns all modules into one [`ast::Program`].

pub mod ast;
mod coroutine;
mod declared;
mod diagnostic;
pub mod input;
mod intrinsic;
mod library;
mod lower;
mod modules;
mod nesting;
mod node_members;
mod openness;
mod print;
mod sample_calls;
mod source;
mod stack;
mod string;
pub mod visit;

use std::path::Path;

use oxc_allocator::Allocator;

pub use coroutine::{Coroutine, Pause, Resumption};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use intrinsic::{BigIntrinsic, InlineIntrinsic, Intrinsic, MathFunction, Service, TypedKind, WellKnown, attribute};
pub use library::{Library, library};
pub use modules::INTERNALS;
pub use node_members::NodeMember;
pub use openness::Openness;
pub use print::print;
pub use sample_calls::SampleCalls;
pub use source::{FileId, LineIndex, NamedFunction, Position, Provenance, SourceFile, Sources};
pub use stack::{check_address_space, large_stack_bytes, on_large_stack};
pub use string::JsString;

/// Reads a file and all that it imports.
pub fn load(path: &Path) -> Result<ast::Program, Diagnostics> {
    parse(path, &input::read(path)?)
}

/// Takes `text` as the file at `path`, whose extension says if it is TypeScript. Only what it imports is read.
pub fn parse(path: &Path, text: &str) -> Result<ast::Program, Diagnostics> {
    input::check_size(path, text.as_bytes())?;
    let entry = SourceFile::new(path, input::without_byte_order_mark(text));
    on_large_stack(|| {
        let allocator = Allocator::default();
        lower::lower_program(modules::ModuleGraph::load(&allocator, entry, modules::Files::Disk)?, library())
    })
}
