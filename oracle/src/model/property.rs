//! Properties, with the attributes that `$attributes` reports.

use playc_syntax::attribute::{CONFIGURABLE, ENUMERABLE, WRITABLE};

use super::{Object, Value};

/// What an assignment gives a new property.
pub(crate) const OPEN: u32 = WRITABLE | ENUMERABLE | CONFIGURABLE;

#[derive(Clone)]
pub(crate) struct Property {
    pub content: PropertyContent,
    /// Any of [`OPEN`]. An accessor is not `WRITABLE`.
    pub attributes: u32,
}

#[derive(Clone)]
pub(crate) enum PropertyContent {
    Data(Value),
    /// The message of an error that the runtime raised: data that no two engines agree on.
    Wording(Value),
    Accessor {
        getter: Option<Object>,
        setter: Option<Object>,
    },
    /// Node has this member of a built-in, and the library does not. It can only be listed.
    Lacking,
}

impl Property {
    pub fn new(content: PropertyContent, attributes: u32) -> Self {
        let is_accessor = matches!(content, PropertyContent::Accessor { .. });
        Self { content, attributes: attributes & if is_accessor { OPEN & !WRITABLE } else { OPEN } }
    }

    pub fn data(value: impl Into<Value>, attributes: u32) -> Self {
        Self { content: PropertyContent::Data(value.into()), attributes }
    }

    pub fn hidden(content: PropertyContent) -> Self {
        Self::new(content, WRITABLE | CONFIGURABLE)
    }

    pub fn is(&self, attribute: u32) -> bool {
        self.attributes & attribute != 0
    }
}

impl PropertyContent {
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Data(value) | Self::Wording(value) => Some(value),
            Self::Accessor { .. } | Self::Lacking => None,
        }
    }

    /// This content written over `old`: a getter and a setter add up.
    pub fn over(self, old: Option<Self>) -> Self {
        match (self, old) {
            (Self::Accessor { getter, setter }, Some(Self::Accessor { getter: old_getter, setter: old_setter })) => {
                Self::Accessor { getter: getter.or(old_getter), setter: setter.or(old_setter) }
            }
            (new, _) => new,
        }
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = &Object> {
        let objects = match self {
            Self::Accessor { getter, setter } => [getter.as_ref(), setter.as_ref()],
            _ => [self.value().and_then(Value::as_object), None],
        };
        objects.into_iter().flatten()
    }
}
