//! Objects: a prototype, a table of properties, and a body for what arrays and functions have besides.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use playc_syntax::ast::{Class, Function};
use playc_syntax::{TypedKind, WellKnown};
use rustc_hash::FxHashMap;

use super::heap::{Collectable, Heap, Tracking};
use super::{Author, Env, Id, Property, PropertyContent, PropertyKey, Value};
use crate::primitive::element;

#[derive(Clone)]
pub(crate) struct Object(Rc<Allocation>);

struct Allocation {
    header: Tracking,
    state: RefCell<ObjectState>,
}

#[derive(Default)]
pub(crate) struct ObjectState {
    pub prototype: Option<Object>,
    /// The prototype that a class of the library gave it, from which it inherits `$name`s. For such a class, its parent.
    pub origin: Option<Object>,
    pub body: ObjectBody,
    /// The highest level that `$restrict` has been given, or 0.
    pub restriction: u8,
    pub is_proxy: bool,
    /// A built-in to which a change is unsupported.
    pub is_fixed: bool,
    /// The prototype of a class of the library.
    pub is_library_prototype: bool,
    /// A class or prototype of the library that Node does not have.
    pub is_helper: bool,
    /// `new` made it.
    pub is_instance: bool,
    pub has_had_index: bool,
    /// Other than a well-known one.
    pub has_had_symbol: bool,
    /// The `length` of a function whose own properties are not in the table yet. Most functions never need them.
    pub unmade_length: Option<u32>,
    /// Each with its rank in the order of creation.
    properties: FxHashMap<PropertyKey, (u32, Property)>,
    next_rank: u32,
}

#[derive(Default)]
pub(crate) enum ObjectBody {
    #[default]
    Plain,
    /// `Function.prototype`, which can be called and does nothing.
    Inert,
    Array(Array),
    Typed(Typed),
    Function(Closure),
    /// The body of a coroutine, in the scope of its parameters.
    Resumable(Closure),
    Class(Box<Constructor>),
}

#[derive(Default)]
pub(crate) struct Array {
    /// `None` is a hole, and so is everything from the end of these up to `length`, but for what is in the table.
    pub elements: VecDeque<Option<Value>>,
    pub length: u32,
    /// The attributes that these elements have lost.
    pub withheld: u32,
    pub has_fixed_length: bool,
}

#[derive(Clone)]
pub(crate) struct Typed {
    pub kind: TypedKind,
    pub memory: Rc<TypedMemory>,
    /// In bytes.
    pub start: usize,
    pub length: u32,
}

impl Typed {
    pub fn bytes_of(&self, index: u32) -> Range<usize> {
        let start = self.start + index as usize * element::size(self.kind);
        start..start + element::size(self.kind)
    }
}

/// The bytes that a typed array shares with its subarrays and the other views on its buffer.
pub(crate) struct TypedMemory {
    pub id: Id,
    pub bytes: RefCell<Vec<u8>>,
    /// With both, a program may see the bits of a NaN, which an engine is free to choose.
    pub has_had_nan: Cell<bool>,
    pub is_viewed: Cell<bool>,
}

#[derive(Clone)]
pub(crate) struct Closure {
    pub function: Arc<Function>,
    pub env: Env,
    /// The object whose prototype `super.x` reads.
    pub home: Option<Object>,
}

#[derive(Clone)]
pub(crate) struct Constructor {
    pub class: Arc<Class>,
    pub env: Env,
    /// The prototype of its instances.
    pub prototype: Object,
    /// The private methods and accessors that each instance is given.
    pub private_methods: Vec<(PropertyKey, PropertyContent)>,
    /// The keys of its computed fields, by their places among the members.
    pub computed_keys: Vec<(usize, PropertyKey)>,
}

impl Object {
    pub fn new(heap: &mut Heap, prototype: Option<Object>, body: ObjectBody) -> Self {
        let state = RefCell::new(ObjectState { prototype, body, ..ObjectState::default() });
        let allocation = Rc::new(Allocation { header: heap.header(), state });
        heap.track(allocation.clone());
        Self(allocation)
    }

    pub(super) fn header(&self) -> &Tracking {
        &self.0.header
    }

    pub fn id(&self) -> Id {
        self.0.header.id
    }

    pub fn state(&self) -> Ref<'_, ObjectState> {
        self.0.state.borrow()
    }

    pub fn state_mut(&self) -> RefMut<'_, ObjectState> {
        self.0.state.borrow_mut()
    }

    pub fn prototype(&self) -> Option<Object> {
        self.state().prototype.clone()
    }

    /// Its prototype, that one's prototype, and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = Object> + use<> {
        std::iter::successors(self.prototype(), Object::prototype)
    }

    pub fn is_callable(&self) -> bool {
        matches!(
            self.state().body,
            ObjectBody::Inert | ObjectBody::Function(_) | ObjectBody::Resumable(_) | ObjectBody::Class(_)
        )
    }

    pub fn array_length(&self) -> Option<u32> {
        if let ObjectBody::Array(array) = &self.state().body { Some(array.length) } else { None }
    }

    pub fn as_typed(&self) -> Option<Typed> {
        if let ObjectBody::Typed(typed) = &self.state().body { Some(typed.clone()) } else { None }
    }

    pub fn as_closure(&self) -> Option<Closure> {
        if let ObjectBody::Function(closure) = &self.state().body { Some(closure.clone()) } else { None }
    }

    pub fn as_resumable(&self) -> Option<Closure> {
        if let ObjectBody::Resumable(closure) = &self.state().body { Some(closure.clone()) } else { None }
    }

    pub fn is_constructor(&self) -> bool {
        match &self.state().body {
            ObjectBody::Class(_) => true,
            // The functions at the top of the library are built-ins.
            ObjectBody::Function(Closure { function, env, .. }) => {
                function.is_constructor() && (env.origin == Author::Program || env.parent.is_some())
            }
            ObjectBody::Plain
            | ObjectBody::Inert
            | ObjectBody::Resumable(_)
            | ObjectBody::Array(_)
            | ObjectBody::Typed(_) => false,
        }
    }

    pub fn origin(&self) -> Option<Object> {
        self.state().origin.clone()
    }

    /// Whether the library's class with this prototype made it, whatever it has inherited from since.
    pub fn has_brand(&self, prototype: &Object) -> bool {
        let mut origins = std::iter::successors(self.origin(), Object::origin);
        !self.state().is_library_prototype && origins.any(|each| each == *prototype)
    }

    /// Itself, or what a helper stands in front of.
    pub fn as_node_sees_it(&self) -> Option<Object> {
        if self.state().is_helper { self.prototype() } else { Some(self.clone()) }
    }

    pub fn change_class(&self, change: impl FnOnce(&mut Constructor)) {
        if let ObjectBody::Class(constructor) = &mut self.state_mut().body {
            change(constructor);
        }
    }

    pub fn as_class(&self) -> Option<Constructor> {
        if let ObjectBody::Class(constructor) = &self.state().body { Some((**constructor).clone()) } else { None }
    }

    /// For a class, the prototype of its instances.
    pub fn instance_prototype(&self) -> Option<Object> {
        if let ObjectBody::Class(constructor) = &self.state().body { Some(constructor.prototype.clone()) } else { None }
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object)
    }
}

/// The table alone: nothing here knows of elements, `length` or freezing.
impl ObjectState {
    pub fn entry(&self, key: PropertyKey) -> Option<&Property> {
        self.properties.get(&key).map(|(_, property)| property)
    }

    /// Returns whether the key is new. One that is not keeps its place in the order.
    pub fn insert(&mut self, key: PropertyKey, property: Property) -> bool {
        if let Some((_, old)) = self.properties.get_mut(&key) {
            *old = property;
            return false;
        }
        self.properties.insert(key, (self.next_rank, property));
        self.next_rank += 1;
        self.has_had_index |= matches!(key, PropertyKey::Index(_));
        self.has_had_symbol |= matches!(key, PropertyKey::Symbol(index) if index as usize >= WellKnown::ALL.len());
        true
    }

    pub fn remove(&mut self, key: PropertyKey) -> Option<Property> {
        self.properties.remove(&key).map(|(_, property)| property)
    }

    /// Those that a program can see, in JavaScript's order.
    pub fn keys(&self) -> Vec<PropertyKey> {
        let public = self.properties.iter().filter(|(key, _)| key.is_public());
        let mut ranked: Vec<_> = public.map(|(&key, &(rank, _))| (key, rank)).collect();
        ranked.sort_by_key(|&(key, rank)| (key.rank(), rank));
        ranked.into_iter().map(|(key, _)| key).collect()
    }

    /// Takes attributes from each property that a program can see.
    pub fn withhold(&mut self, attributes: u32) {
        for (_, (_, property)) in self.properties.iter_mut().filter(|(key, _)| key.is_public()) {
            property.attributes &= !attributes;
        }
    }
}

impl Collectable for Allocation {
    fn header(&self) -> &Tracking {
        &self.header
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Tracking)) {
        let state = self.state.borrow();
        let properties = state.properties.values().flat_map(|(_, property)| property.content.objects());
        properties.chain(&state.prototype).chain(&state.origin).for_each(|object| visit(object.header()));
        match &state.body {
            ObjectBody::Plain | ObjectBody::Inert | ObjectBody::Typed(_) => {}
            ObjectBody::Array(array) => {
                array.elements.iter().flatten().filter_map(Value::as_object).for_each(|object| visit(object.header()));
            }
            ObjectBody::Function(closure) | ObjectBody::Resumable(closure) => {
                visit(&closure.env.header);
                closure.home.iter().for_each(|home| visit(home.header()));
            }
            ObjectBody::Class(constructor) => {
                visit(&constructor.env.header);
                let methods = constructor.private_methods.iter().flat_map(|(_, content)| content.objects());
                methods.chain([&constructor.prototype]).for_each(|object| visit(object.header()));
            }
        }
    }

    fn clear(&self) {
        self.state.take();
    }
}
