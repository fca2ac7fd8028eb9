//! The limits on nesting, which let every later walk recurse.
//!
//! They are checked twice. A scan of the tokens bounds how deep the parser can recurse and how often it can
//! backtrack. A walk of the parsed tree then counts exactly.

mod scan;
mod tokens;
mod tree;

pub use scan::check_nesting;
pub use tree::check_tree;

pub const MAX_NESTING: u32 = 512;

/// The tokens in one chain of operators or of `else if`. The parser's tree is as deep as such a chain is long.
const MAX_CHAIN: u32 = 250_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooDeep {
    pub offset: u32,
    pub message: String,
}

impl TooDeep {
    fn nested(offset: u32) -> Self {
        Self { offset, message: format!("nested deeper than the limit of {MAX_NESTING} levels") }
    }

    fn chained(offset: u32) -> Self {
        Self { offset, message: format!("nested or chained for longer than the limit of {MAX_CHAIN} tokens") }
    }
}
