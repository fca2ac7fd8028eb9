//! Objects: a prototype, a table of properties, and a body for what arrays and functions have besides.

use std::cell::{Ref, RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use playc_syntax::TypedKind;
use playc_syntax::ast::{Class, Function};
use rustc_hash::FxHashMap;

use super::heap::{Collectable, Heap, Tracking};
use super::{Env, Id, PropertyKey, Value};
use crate::primitive::Text;

#[derive(Clone)]
pub(crate) struct Object(Rc<Allocation>);

struct Allocation {
    header: Tracking,
    state: RefCell<ObjectState>,
}

#[derive(Default)]
pub(crate) struct ObjectState {
    pub prototype: Option<Object>,
    pub body: ObjectBody,
    pub frozen: bool,
    /// A built-in to which a change is unsupported.
    pub fixed: bool,
    /// For a built-in: the names that it has under Node, whether or not the library defines them.
    pub node_members: &'static [&'static str],
    /// Each with its rank in the order of creation.
    properties: FxHashMap<PropertyKey, (u32, Property)>,
    next_rank: u32,
}

#[derive(Default)]
pub(crate) enum ObjectBody {
    #[default]
    Plain,
    /// `Math` and its like.
    Namespace,
    Array(Array),
    Typed(Typed),
    Function(Closure),
    Class(Box<Constructor>),
}

#[derive(Default)]
pub(crate) struct Array {
    /// `None` is a hole, and so is everything from the end of these up to `length`.
    pub elements: VecDeque<Option<Value>>,
    pub length: u32,
}

impl Array {
    pub fn pop(&mut self) -> Value {
        self.length = self.length.saturating_sub(1);
        let is_stored = self.elements.len() > self.length as usize;
        (if is_stored { self.elements.pop_back().flatten() } else { None }).unwrap_or(Value::Undefined)
    }

    pub fn shift(&mut self) -> Value {
        self.length = self.length.saturating_sub(1);
        self.elements.pop_front().flatten().unwrap_or(Value::Undefined)
    }
}

#[derive(Clone)]
pub(crate) struct Typed {
    pub kind: TypedKind,
    pub memory: Rc<TypedMemory>,
    pub start: u32,
    pub length: u32,
}

/// The elements that a typed array shares with its subarrays, which are all of one kind.
pub(crate) struct TypedMemory {
    pub id: Id,
    pub elements: RefCell<Vec<f64>>,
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
}

#[derive(Clone)]
pub(crate) struct Property {
    pub content: PropertyContent,
    pub enumerable: bool,
}

#[derive(Clone)]
pub(crate) enum PropertyContent {
    Data(Value),
    ReadOnly(Value),
    /// The message of an error that the runtime raised: data that no two engines agree on.
    Wording(Value),
    Accessor {
        getter: Option<Object>,
        setter: Option<Object>,
    },
}

impl Property {
    pub fn visible(value: Value) -> Self {
        Self { content: PropertyContent::Data(value), enumerable: true }
    }

    pub fn hidden(content: PropertyContent) -> Self {
        Self { content, enumerable: false }
    }
}

impl PropertyContent {
    /// `None` for an accessor.
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Data(value) | Self::ReadOnly(value) | Self::Wording(value) => Some(value),
            Self::Accessor { .. } => None,
        }
    }

    /// This content written over `old`: a getter and a setter add up.
    pub fn over(self, old: Option<&Self>) -> Self {
        match (self, old) {
            (Self::Accessor { getter, setter }, Some(Self::Accessor { getter: old_getter, setter: old_setter })) => {
                Self::Accessor { getter: getter.or(old_getter.clone()), setter: setter.or(old_setter.clone()) }
            }
            (new, _) => new,
        }
    }

    fn objects(&self) -> impl Iterator<Item = &Object> {
        let objects = match self {
            Self::Accessor { getter, setter } => [getter.as_ref(), setter.as_ref()],
            _ => [self.value().and_then(Value::as_object), None],
        };
        objects.into_iter().flatten()
    }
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
        matches!(self.state().body, ObjectBody::Function(_) | ObjectBody::Class(_))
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

    /// Gives a function or class a `name` other than the one in the tree.
    pub fn rename(&self, name: Text) {
        self.state_mut().insert(PropertyKey::NAME, Property::hidden(PropertyContent::ReadOnly(name.into())));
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
            *old = Property { content: property.content.over(Some(&old.content)), ..property };
            return false;
        }
        self.properties.insert(key, (self.next_rank, property));
        self.next_rank += 1;
        true
    }

    pub fn remove(&mut self, key: PropertyKey) {
        self.properties.remove(&key);
    }

    /// Indices in ascending order, then names in the order of their creation.
    pub fn enumerable_keys(&self) -> Vec<PropertyKey> {
        let visible = self.properties.iter().filter(|(key, (_, property))| key.is_public() && property.enumerable);
        let mut ranked: Vec<_> = visible.map(|(&key, &(rank, _))| (key, rank)).collect();
        ranked.sort_by_key(|&(key, rank)| if let PropertyKey::Index(index) = key { (0, index) } else { (1, rank) });
        ranked.into_iter().map(|(key, _)| key).collect()
    }
}

impl Collectable for Allocation {
    fn header(&self) -> &Tracking {
        &self.header
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Tracking)) {
        let state = self.state.borrow();
        let properties = state.properties.values().flat_map(|(_, property)| property.content.objects());
        properties.chain(&state.prototype).for_each(|object| visit(object.header()));
        match &state.body {
            ObjectBody::Plain | ObjectBody::Namespace | ObjectBody::Typed(_) => {}
            ObjectBody::Array(array) => {
                array.elements.iter().flatten().filter_map(Value::as_object).for_each(|object| visit(object.header()));
            }
            ObjectBody::Function(closure) => {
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
