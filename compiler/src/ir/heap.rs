//! What objects look like. A *shape* is a layout, which an object keeps for life and names in its header. A *site* is
//! the analyses' name for the objects that one place in the program makes; several sites may share a shape.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use cranelift_entity::entity_impl;
use playc_syntax::{JsString, Position, TypedKind, WellKnown};

use super::{Constant, FunctionId, Holder, Kinds, Module, Nature, Stamp};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KeyId(u32);
entity_impl!(KeyId, "key");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PropertyKey {
    Public(JsString),
    Symbol(WellKnown),
    /// A `$name` of the library. Like a symbol it is equal to no string and never listed, but inherited from the prototypes
    /// that an object was made with, and `undefined` when missing. Freezing leaves it writable.
    Hidden(Arc<str>),
    /// Equal to no string: a `#name`, a capture, or one of the keys below. The number tells
    /// equal names apart. On a function object a private key is never inherited.
    Private(Arc<str>, u32),
}

impl PropertyKey {
    /// Whether reflection sees it.
    pub fn is_visible(&self) -> bool {
        matches!(self, Self::Public(_) | Self::Symbol(_))
    }
}

/// Every module has these keys.
impl KeyId {
    /// Slot 0 of an object whose prototype is not static.
    pub const PROTOTYPE: Self = Self(0);
    /// A slot of each class: the prototype of its instances.
    pub const INSTANCE_PROTOTYPE: Self = Self(1);
    /// A slot of each class: the function that initializes an instance given as `this`, and returns the result of `new`.
    pub const CONSTRUCT: Self = Self(2);
    /// The one slot of a cell that starts with the hole. Other cells have keys of their own.
    pub const CONTENTS: Self = Self(3);
    pub const LENGTH: Self = Self(4);
    pub const NAME: Self = Self(5);
    pub const MESSAGE: Self = Self(6);
    pub const TO_STRING: Self = Self(7);
    pub const VALUE_OF: Self = Self(8);
    /// `prototype`, which only the functions of a program that reflects have.
    pub const SHOWN_PROTOTYPE: Self = Self(9);
    pub const TO_PRIMITIVE: Self = Self(10);
    pub const HAS_INSTANCE: Self = Self(11);
    /// In a program that reflects: the `new.target` of an instance, which it inherits unless `$construct` chose another.
    pub const TARGET: Self = Self(12);
    /// The same, from `new` up to the entry of a plain function that reads it.
    pub const PENDING_TARGET: Self = Self(13);

    pub(super) fn well_known() -> impl Iterator<Item = PropertyKey> {
        let private = ["[prototype]", "[instances]", "[construct]", "[contents]"];
        let public = ["length", "name", "message", "toString", "valueOf", "prototype"];
        let private = private.into_iter().map(|name| PropertyKey::Private(name.into(), 0));
        let symbols = [WellKnown::ToPrimitive, WellKnown::HasInstance].map(PropertyKey::Symbol);
        let hidden = ["[target]", "[pending target]"].map(|name| PropertyKey::Hidden(name.into()));
        private.chain(public.into_iter().map(|name| PropertyKey::Public(name.into()))).chain(symbols).chain(hidden)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FieldId(u32);
entity_impl!(FieldId, "field");

/// A key at a slot. All shapes that have this key there share the field, and so its representation: one load serves
/// them all.
#[derive(Clone, Debug, Hash)]
pub struct Field {
    pub key: KeyId,
    pub slot: u32,
    pub holder: Holder,
    /// Something other than a `LoadField` may read it.
    pub reflected: bool,
    /// It belongs to the frame of a coroutine, and is unset until the code that needs it has run.
    pub starts_unset: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId(u32);
entity_impl!(ShapeId, "shape");

/// A key that has a slot lives there, unless it is redefined. Any other key lives in the object's dictionary.
#[derive(Clone, Debug, Hash)]
pub struct Shape {
    pub kind: ShapeKind,
    pub prototype: Prototype,
    /// In the order in which the keys are expected to appear. Arrays of both kinds have none.
    pub slots: Vec<Slot>,
    /// How many leading slots are present from allocation on, because they are stored to before anything can look.
    pub settled: u32,
    /// For an object of the library, its owner name in `Library::node_members`.
    pub builtin: Option<Arc<str>>,
    /// The names that such an object has under Node and not here, separated by spaces.
    pub lacking: Option<Arc<str>>,
    /// Whether one of those is enumerable.
    pub lacks_listed: bool,
    /// Of a built-in or a prototype that the builder takes for constant, so that a change to it is unsupported.
    pub is_fixed: bool,
    /// Of the prototype of a class.
    pub is_prototype: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    Plain,
    /// Holds a variable that closures share. Never a value of the program.
    Cell,
    Array,
    Typed(TypedKind),
    /// `name` and `length` are those of `code`, unless a slot has that key. Calling a class runs `code`, which throws
    /// unless the library says otherwise; `new` makes an object of the site `instances`.
    Function {
        code: FunctionId,
        instances: Option<SiteId>,
    },
}

impl ShapeKind {
    pub fn kinds(self) -> Kinds {
        match self {
            ShapeKind::Plain | ShapeKind::Cell => Kinds::PLAIN,
            ShapeKind::Array => Kinds::ARRAY,
            ShapeKind::Typed(_) => Kinds::TYPED,
            ShapeKind::Function { .. } => Kinds::FUNCTION,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prototype {
    None,
    Static(SiteId),
    /// In slot 0, for what belongs to a class that may be evaluated more than once. `Instantiate` fills it.
    InSlot,
    /// In slot 0 too, but the program chose it, and it passes on no private or hidden key.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionTrait {
    Class,
    /// A class, or written with `function`.
    Constructor,
    /// No class, and it uses `new.target`.
    ReadsTarget,
    /// A closure of the library, such as a bound function or a proxy.
    Forwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub field: FieldId,
    pub role: Role,
    pub enumerable: bool,
    pub configurable: bool,
}

/// A property with both accessors has two slots, one after the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Data,
    /// A store throws: `Math.PI`, a private method.
    ReadOnly,
    Getter,
    Setter,
}

/// A site's id also tells the kind of its objects and whether it is static, so that stamps need no module.
/// It is never 0, which lets an [`Op`](super::Op) fit in a register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(NonZeroU32);

impl SiteId {
    const KINDS: [Kinds; 4] = [Kinds::PLAIN, Kinds::ARRAY, Kinds::TYPED, Kinds::FUNCTION];
    const STATIC: u32 = 4;

    pub fn index(self) -> usize {
        (self.0.get() as usize >> 3) - 1
    }

    pub fn kinds(self) -> Kinds {
        Self::KINDS[self.0.get() as usize & 3]
    }

    /// Whether it stands for one object that exists before the program starts.
    pub fn is_static(self) -> bool {
        self.0.get() & Self::STATIC != 0
    }
}

impl std::fmt::Debug for SiteId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "site{}", self.index())
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Site {
    pub shape: ShapeId,
    /// What a person would call its objects: a class's name, "object", "closure `f`".
    pub name: Arc<str>,
    pub position: Position,
    /// The elements of a static array. Any other static object has a shape of its own, and its slots first hold these.
    pub contents: Option<Vec<Constant>>,
    /// Whether its arrays may keep their elements in a table. Only the back end cares.
    pub may_be_sparse: bool,
}

impl Site {
    pub fn new(shape: ShapeId, name: Arc<str>, position: Position, contents: Option<Vec<Constant>>) -> Self {
        Self { shape, name, position, contents, may_be_sparse: true }
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Sites(Vec<(SiteId, Site)>);

impl Sites {
    /// The kinds are given apart, so that a static object can be named before its shape is complete.
    pub fn push(&mut self, kinds: Kinds, site: Site) -> SiteId {
        let kind = SiteId::KINDS.iter().position(|&each| each == kinds).expect("one kind of object") as u32;
        let bits = (self.0.len() as u32 + 1) << 3 | kind | if site.contents.is_some() { SiteId::STATIC } else { 0 };
        let id = SiteId(NonZeroU32::new(bits).expect("sites are counted from 1"));
        self.0.push((id, site));
        id
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (SiteId, &Site)> {
        self.0.iter().map(|(id, site)| (*id, site))
    }
}

impl Index<SiteId> for Sites {
    type Output = Site;

    fn index(&self, id: SiteId) -> &Site {
        &self.0[id.index()].1
    }
}

impl IndexMut<SiteId> for Sites {
    fn index_mut(&mut self, id: SiteId) -> &mut Site {
        &mut self.0[id.index()].1
    }
}

/// What the runtime needs of the library.
#[derive(Clone, Debug)]
pub struct Builtins {
    /// The static objects where a lookup on a primitive starts.
    pub string_prototype: SiteId,
    pub number_prototype: SiteId,
    pub boolean_prototype: SiteId,
    pub symbol_prototype: SiteId,
    /// The static `Error.prototype`.
    pub error_prototype: SiteId,
    /// The sites of the errors that operations raise. Each gets an own, hidden `message`; any slot that its shape has
    /// for something else starts absent, and none is settled.
    pub type_error: SiteId,
    pub range_error: SiteId,
    pub reference_error: SiteId,
    /// The function behind object spread, if the program has one.
    pub copy_properties: Option<SiteId>,
    /// Likewise for the rest of an object pattern.
    pub rest_properties: Option<SiteId>,
    /// The functions that get, set, test, delete and define a property of a proxy, if the program can make one.
    pub traps: Option<[SiteId; 5]>,
    /// As in [`playc_syntax::Openness`].
    pub has_symbols: bool,
    pub reflects: bool,
}

impl Builtins {
    pub fn primitive_prototypes(&self) -> [(Kinds, SiteId); 4] {
        [
            (Kinds::STRING, self.string_prototype),
            (Kinds::NUMBER, self.number_prototype),
            (Kinds::BOOLEAN, self.boolean_prototype),
            (Kinds::SYMBOL, self.symbol_prototype),
        ]
    }
}

impl Shape {
    pub fn is_class(&self) -> bool {
        matches!(self.kind, ShapeKind::Function { instances: Some(_), .. })
    }

    pub fn is_array_prototype(&self) -> bool {
        self.is_prototype && self.builtin.as_deref() == Some("Array.prototype")
    }

    /// Of a class of the library that Node does not have, or of its prototype. No program sees it as a prototype.
    pub fn is_helper(&self) -> bool {
        let is_unknown = |owner: &Arc<str>| playc_syntax::library().node_members(owner).is_empty();
        (self.is_prototype || self.is_class()) && self.builtin.as_ref().is_some_and(is_unknown)
    }
}

impl Module {
    pub fn has_trait(&self, shape: &Shape, wanted: FunctionTrait) -> bool {
        let ShapeKind::Function { code, instances } = shape.kind else { return false };
        let function = &self.functions[code];
        match wanted {
            FunctionTrait::Class => instances.is_some(),
            FunctionTrait::Constructor => {
                instances.is_some() || matches!(function.nature, Nature::Ordinary | Nature::Forwarding)
            }
            FunctionTrait::ReadsTarget => instances.is_none() && function.reads_target,
            FunctionTrait::Forwards => function.is_library() && shape.builtin.is_none(),
        }
    }

    /// The names that objects of this shape have under Node and not here. A lookup of one that passes them is unsupported.
    pub fn lacking<'s>(&self, shape: &'s Shape) -> Option<&'s str> {
        let has_prototype = matches!(shape.kind, ShapeKind::Function { code, .. }
            if matches!(self.functions[code].nature, Nature::Ordinary | Nature::Generator));
        shape.lacking.as_deref().or((has_prototype && !self.builtins().reflects).then_some("prototype"))
    }

    /// Whether the site's objects are instances of the class with this stamp, where static prototypes settle it.
    pub fn is_instance(&self, mut site: SiteId, class: &Stamp) -> Option<bool> {
        let Some(Constant::Object(class)) = class.as_constant() else { return None };
        let ShapeKind::Function { instances: Some(instances), .. } = self.shape_of(class).kind else { return None };
        let Prototype::Static(wanted) = self.shape_of(instances).prototype else { return None };
        if self.shape_of(site).is_prototype {
            return Some(false);
        }
        loop {
            match self.shape_of(site).prototype {
                Prototype::None | Prototype::Chosen => return Some(false),
                Prototype::Static(prototype) if prototype == wanted => return Some(true),
                Prototype::Static(prototype) => site = prototype,
                Prototype::InSlot => return None,
            }
        }
    }
}
