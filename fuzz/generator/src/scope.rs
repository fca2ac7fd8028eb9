//! What the code written so far offers to the code that follows: variables, members, calls.

use crate::dice::score;
use crate::generator::Generator;
use crate::grammar::Demands;
use crate::types::Type;

/// An expression that is valid until the end of the present scope.
#[derive(Clone)]
pub(crate) struct Binding {
    pub ty: Type,
    /// A template: `count`, `xs[@index]`, `f(@int, @str)`.
    pub text: String,
    pub kind: BindingKind,
    pub demands: Demands,
    /// Something has used its latest value.
    pub read: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BindingKind {
    Constant,
    Variable,
    /// A field or an element, which other names may reach too.
    Member,
    Call,
    /// An expression that was written before.
    Repeat,
}

impl Binding {
    pub fn is_name(&self) -> bool {
        matches!(self.kind, BindingKind::Constant | BindingKind::Variable)
    }
}

impl Generator {
    pub fn offer(&mut self, ty: Type, text: String, kind: BindingKind, demands: Demands) {
        self.scope.push(Binding { ty, text, kind, demands, read: false });
    }

    /// Brings a name into scope, with its fields or elements.
    pub fn declare(&mut self, name: &str, ty: Type, kind: BindingKind) {
        let members = match ty {
            Type::Object => vec![(format!("{name}.a"), Type::Int), (format!("{name}.b"), Type::Num)],
            Type::Shape(index) => {
                self.shapes[index].fields.iter().map(|&(field, ty)| (format!("{name}.{field}"), ty)).collect()
            }
            _ => Vec::from_iter(ty.element().map(|element| (format!("{name}[@index]"), element))),
        };
        for (text, ty) in members {
            self.offer(ty, text, BindingKind::Member, Demands::default());
        }
        self.offer(ty, name.to_owned(), kind, Demands::default());
    }

    /// The bindings that pass `wanted` and may be read here.
    pub fn readable(&self, wanted: impl Fn(&Binding) -> bool) -> Vec<usize> {
        let allowed = |index: usize| {
            let Binding { demands, .. } = self.scope[index];
            self.permits(Demands { effect: demands.effect && !self.is_private(index), ..demands })
        };
        (0..self.scope.len()).filter(|&index| wanted(&self.scope[index]) && allowed(index)).collect()
    }

    pub fn places(&self, ty: Type) -> Vec<usize> {
        let mut places = self.readable(|binding| binding.ty == ty);
        places.retain(|&index| match self.scope[index].kind {
            BindingKind::Variable => self.is_private(index),
            BindingKind::Member => self.context.isolated_from.is_none(),
            BindingKind::Constant | BindingKind::Call | BindingKind::Repeat => false,
        });
        places
    }

    /// Whether no other thread can reach a binding.
    fn is_private(&self, index: usize) -> bool {
        self.context.isolated_from.is_none_or(|first| index >= first)
    }

    /// One of `candidates`, with a liking for the local and the unread.
    ///
    /// The highest score wins, so that the choice seldom changes when an earlier statement declares something else.
    pub fn choose_binding(&mut self, candidates: &[usize]) -> Option<usize> {
        let (wants_local, wants_unread, salt) = (self.dice.percent(65), self.dice.percent(50), self.dice.word());
        candidates.iter().copied().max_by_key(|&index| {
            let binding = &self.scope[index];
            let is_local = index >= self.context.locals_from;
            (wants_local && is_local, wants_unread && !binding.read, score(salt, &binding.text))
        })
    }

    pub fn use_binding(&mut self, index: usize, depth: usize) -> String {
        self.scope[index].read = true;
        self.charge(self.scope[index].demands.cost);
        self.expand(&self.scope[index].text.clone(), depth)
    }

    /// The shapes whose classes can be named here.
    pub fn visible_shapes(&self) -> Vec<Type> {
        self.scope.iter().map(|binding| binding.ty).filter(|ty| matches!(ty, Type::Shape(_))).collect()
    }
}
