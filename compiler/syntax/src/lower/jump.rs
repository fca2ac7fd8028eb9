//! `break` and `continue`. oxc checks their targets, but looks for them beyond an arrow function too.

use oxc_ast::ast::{LabelIdentifier, Statement};
use oxc_span::Span;

use super::Lowerer;
use crate::ast::Name;

#[derive(Clone, PartialEq)]
pub(super) enum JumpTarget {
    Loop,
    Switch,
    Label(Name),
}

impl JumpTarget {
    pub fn of(statement: &Statement) -> Option<Self> {
        match statement {
            Statement::LabeledStatement(it) => Some(Self::Label(it.label.name.as_str().into())),
            Statement::SwitchStatement(_) => Some(Self::Switch),
            _ => statement.is_iteration_statement().then_some(Self::Loop),
        }
    }
}

impl Lowerer<'_, '_> {
    /// The label of a jump. Without one, it goes to any of `unlabeled`.
    pub(super) fn jump(
        &mut self,
        span: Span,
        label: Option<&LabelIdentifier>,
        unlabeled: &[JumpTarget],
    ) -> Option<Name> {
        let label: Option<Name> = label.map(|label| label.name.as_str().into());
        let labeled = label.clone().map(JumpTarget::Label);
        let wanted = if label.is_some() { labeled.as_slice() } else { unlabeled };
        if !self.context.targets.iter().any(|target| wanted.contains(target)) {
            self.error(span, "syntax error: a jump cannot leave its function".into());
        }
        label
    }
}
