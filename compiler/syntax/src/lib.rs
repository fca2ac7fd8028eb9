//! The front end of playc: TypeScript source to a small resolved AST, and back to text.

pub mod ast;
mod intrinsic;
mod source;
mod string;

pub use intrinsic::{InlineIntrinsic, Intrinsic, MathFunction, Service, TypedKind};
pub use source::{FileId, Position, SourceFile, Sources};
pub use string::JsString;
