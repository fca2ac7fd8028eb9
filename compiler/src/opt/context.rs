//! What passes share: their settings, the count of transformations, and remarks.

use std::sync::Arc;

use playc_syntax::Position;

use crate::ir::{FunctionId, Module};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub fast_math: bool,
    /// Verify after every pass, and leave assertions in the program.
    pub checked: bool,
    pub remarks: bool,
    /// How many transformations to make.
    pub limit: Option<usize>,
    pub thresholds: Thresholds,
}

/// Sizes are in nodes. Any values give a correct program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    /// The largest callee that is inlined with nothing to favour it.
    pub inline_size: usize,
    /// The largest that a loop may become by unrolling.
    pub unroll_size: usize,
    /// The most shapes that one call or access is tested for.
    pub dispatch_width: usize,
    /// The most bytes that one frame spends on objects.
    pub frame_bytes: usize,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { inline_size: 40, unroll_size: 120, dispatch_width: 12, frame_bytes: 1024 }
    }
}

/// One change that left a correct program.
#[derive(Clone, Debug, PartialEq)]
pub struct Transformation {
    pub pass: &'static str,
    pub rule: &'static str,
    pub function: FunctionId,
    pub label: Arc<str>,
    /// Where the function is defined.
    pub function_position: Position,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub position: Position,
    pub pass: &'static str,
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub struct Context {
    pub settings: Settings,
    pub transformations: Vec<Transformation>,
    pub remarks: Vec<Remark>,
    pub(super) pass: &'static str,
}

impl Context {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// A pass asks this last of all before each transformation, and makes it if and only if the answer is yes.
    #[must_use]
    pub fn allow(&mut self, module: &Module, function: FunctionId, rule: &'static str, position: Position) -> bool {
        let allowed = self.settings.limit.is_none_or(|limit| self.transformations.len() < limit);
        if allowed {
            let (label, function_position) =
                (module.functions[function].label.clone(), module.functions[function].position);
            self.transformations.push(Transformation {
                pass: self.pass,
                rule,
                function,
                label,
                function_position,
                position,
            });
        }
        allowed
    }

    /// Explains a decision. Those about the library are left out.
    pub fn remark(&mut self, position: Position, message: impl FnOnce() -> String) {
        if self.settings.remarks && position.is_known() {
            self.remarks.push(Remark { position, pass: self.pass, message: message() });
        }
    }
}
