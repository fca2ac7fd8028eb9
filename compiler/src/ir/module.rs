//! A whole program: its functions, its globals and the shapes of its objects.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use indexmap::IndexSet;
use playc_syntax::ast::SourceText;
use playc_syntax::{JsString, Position, Sources};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::shapes::Transitions;
use super::{
    Builtins, Constant, Effects, Field, FieldId, Fingerprint, Graph, KeyId, Kinds, PropertyKey, Prototype, Shape,
    ShapeId, Shared, SiteId, Sites, Stamp,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "f");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

/// How the back end holds a value. It converts wherever a user wants another form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Repr {
    /// NaN-boxed, in an integer register.
    #[default]
    Boxed,
    /// The boxed bits of a number or of `undefined`, in a floating-point register.
    Double,
    /// A 64-bit integer up to 2^62 in size that a double holds exactly, or `i64::MIN` for `undefined`.
    Int,
    /// 0 or 1. Never in a field or a global.
    Bool,
    /// A bare pointer to an object of any kind.
    Object,
    /// A bare pointer to a string.
    String,
    /// A parameter that is not passed, or a result that is not returned, because nothing uses it.
    Unused,
}

impl Repr {
    pub fn holds(self, stamp: &Stamp) -> bool {
        let is = |kinds| stamp.is(kinds | Kinds::UNSET);
        let fits = |(low, high): (f64, f64)| low.abs().max(high.abs()) <= super::LARGEST_INT;
        match self {
            Repr::Boxed | Repr::Unused => true,
            Repr::Double => is(Kinds::NUMBER | Kinds::UNDEFINED),
            Repr::Int => is(Kinds::INTEGER | Kinds::UNDEFINED) && stamp.range().is_none_or(fits),
            Repr::Bool => is(Kinds::BOOLEAN),
            Repr::Object => is(Kinds::OBJECT),
            Repr::String => is(Kinds::STRING),
        }
    }
}

/// Something other than a node that holds values: a parameter, a result, a field or a global.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Holder {
    /// All that is ever put there, apart from `Unset` and the hole of an absent field, which every representation can hold.
    pub stamp: Stamp,
    pub repr: Repr,
}

impl Holder {
    pub fn of(kinds: Kinds) -> Self {
        Self { stamp: Stamp::of(kinds), repr: Repr::Boxed }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Function {
    /// Its `name` property.
    pub name: JsString,
    /// Its name in remarks, dumps and symbols, such as `Vec3.add`. Copies of a function share it.
    pub label: Arc<str>,
    /// Its `length` property.
    pub length: u32,
    pub nature: Nature,
    /// It is no class's constructor, and uses `new.target`.
    pub reads_target: bool,
    /// In the file of its position. `None` unless the program may ask for it.
    pub text: Option<SourceText>,
    /// Unknown for a function of the library.
    pub position: Position,
    /// Empty once the function is known to be dead.
    pub graph: Shared<Graph>,
    /// The function object, `this`, then the declared ones.
    pub parameters: Arc<[Holder]>,
    pub result: Holder,
    /// What it returns, if its result is a `Tuple`. Only direct calls can take one.
    pub parts: Vec<Holder>,
    /// The site of the array that the last parameter takes, if that is a rest parameter.
    pub rest: Option<SiteId>,
    /// A generic call with exactly that many arguments runs that function in place of this one.
    pub overloads: Vec<(u32, FunctionId)>,
    /// Whether a generic operation may run it. If not, it needs no generic entry.
    pub exposed: bool,
    /// Calls of it are neither inlined nor removed, so that `playc ir` can show it.
    pub pinned: bool,
    /// It runs once, in a large program. Only its hot loops are worth more code.
    pub is_frugal: bool,
    /// All that a call may do.
    pub effects: Effects,
    /// The last point of the top level that is surely passed before it runs. See [`Module::is_set_in`].
    pub starts_after: Option<u32>,
}

/// What the object of a function has besides its code and its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nature {
    /// Written with `function` or `class`: it has a prototype for `instanceof`.
    Ordinary,
    /// It has a prototype too, but `new` refuses it.
    Generator,
    /// An arrow, a method, an accessor or an async function, which has none.
    Method,
    /// Of the library.
    Builtin,
    /// A closure of the library that `new` accepts, though it has no prototype: a bound constructor, or a proxy of one.
    Forwarding,
}

impl Function {
    pub const CALLEE: u32 = 0;
    pub const THIS: u32 = 1;
    /// The index of the first declared parameter.
    pub const ARGUMENTS: u32 = 2;

    /// A function of which nothing is known yet, with an empty graph. `declared` counts a rest parameter.
    pub fn new(name: JsString, label: Arc<str>, declared: u32, position: Position) -> Self {
        Self {
            name,
            label,
            length: declared,
            nature: Nature::Ordinary,
            reads_target: false,
            text: None,
            position,
            graph: Shared::default(),
            parameters: vec![Holder::of(Kinds::VALUE); (Self::ARGUMENTS + declared) as usize].into(),
            result: Holder::of(Kinds::VALUE),
            parts: Vec::new(),
            rest: None,
            overloads: Vec::new(),
            exposed: true,
            pinned: false,
            is_frugal: false,
            effects: Effects::ANYTHING,
            starts_after: None,
        }
    }

    pub fn is_live(&self) -> bool {
        !self.graph.is_empty()
    }

    pub(super) fn effects_of_call(&self) -> Effects {
        Effects { observable: self.effects.observable || self.pinned, ..self.effects }
    }

    /// What travels from a `Return` to the call.
    pub fn results(&self) -> &[Holder] {
        if self.parts.is_empty() { std::slice::from_ref(&self.result) } else { &self.parts }
    }

    pub fn is_library(&self) -> bool {
        !self.position.is_known()
    }
}

/// A variable of the top level that functions share.
#[derive(Clone, Debug, Hash)]
pub struct Global {
    pub name: Arc<str>,
    /// The hole if some use checks for initialization, and `Unset` if none can come too early.
    pub initial: Constant,
    pub holder: Holder,
    /// The points of the top level that only its first store leads to.
    pub set_during: Range<u32>,
}

#[derive(Clone, Debug, Default)]
struct Interned {
    keys: IndexSet<PropertyKey, FxBuildHasher>,
    /// An index of the module's fields.
    fields: FxHashMap<(KeyId, u32), FieldId>,
}

impl Hash for Interned {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.keys.as_slice().hash(state);
    }
}

#[derive(Clone, Debug)]
pub struct Module {
    pub functions: PrimaryMap<FunctionId, Function>,
    pub globals: Shared<PrimaryMap<GlobalId, Global>>,
    pub shapes: Shared<PrimaryMap<ShapeId, Shape>>,
    pub sites: Shared<Sites>,
    pub fields: Shared<PrimaryMap<FieldId, Field>>,
    /// All that is ever stored in the arrays of each site, once `infer` has run.
    pub elements: Shared<Vec<Stamp>>,
    pub sources: Arc<Sources>,
    /// `None` only while the module is being built.
    pub builtins: Option<Builtins>,
    /// Whether `infer` has cloned functions and split sites for their uses, which it does only once.
    pub specialized: bool,
    /// Whether two typed arrays may share their elements.
    pub has_subarrays: bool,
    /// Whether they may be of different kinds.
    pub has_views: bool,
    pub(super) transitions: Shared<Transitions>,
    interned: Shared<Interned>,
}

impl Module {
    /// The top level. It has no declared parameters, and the runtime enters it generically.
    pub const MAIN: FunctionId = FunctionId(0);

    pub fn new(sources: Arc<Sources>) -> Self {
        Self {
            functions: PrimaryMap::new(),
            globals: Shared::default(),
            shapes: Shared::default(),
            sites: Shared::default(),
            fields: Shared::default(),
            elements: Shared::default(),
            sources,
            builtins: None,
            specialized: false,
            has_subarrays: true,
            has_views: false,
            transitions: Shared::default(),
            interned: Interned { keys: KeyId::well_known().collect(), fields: FxHashMap::default() }.into(),
        }
    }

    pub fn builtins(&self) -> &Builtins {
        self.builtins.as_ref().expect("the module is complete")
    }

    pub fn intern_key(&mut self, key: PropertyKey) -> KeyId {
        self.find_key(&key).unwrap_or_else(|| KeyId::new(self.interned.keys.insert_full(key).0))
    }

    pub fn find_key(&self, key: &PropertyKey) -> Option<KeyId> {
        self.interned.keys.get_index_of(key).map(KeyId::new)
    }

    pub fn key(&self, id: KeyId) -> &PropertyKey {
        &self.interned.keys[id.index()]
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = (KeyId, &PropertyKey)> {
        self.interned.keys.iter().enumerate().map(|(index, key)| (KeyId::new(index), key))
    }

    pub fn intern_field(&mut self, key: KeyId, slot: u32) -> FieldId {
        let unknown =
            || Field { key, slot, holder: Holder::of(Kinds::VALUE_OR_HOLE), reflected: true, starts_unset: false };
        *self.interned.fields.entry((key, slot)).or_insert_with(|| self.fields.push(unknown()))
    }

    pub fn is_error(&self, site: SiteId) -> bool {
        let prototype = |&site: &SiteId| match self.shape_of(site).prototype {
            Prototype::Static(prototype) => Some(prototype),
            Prototype::None | Prototype::InSlot | Prototype::Chosen => None,
        };
        std::iter::successors(Some(site), prototype).any(|site| site == self.builtins().error_prototype)
    }

    pub fn shape_of(&self, site: SiteId) -> &Shape {
        &self.shapes[self.sites[site].shape]
    }

    /// A new site for objects like those of `original`.
    pub fn copy_site(&mut self, original: SiteId) -> SiteId {
        let site = self.sites[original].clone();
        self.sites.push(original.kinds(), site)
    }

    pub fn live_functions(&self) -> Vec<FunctionId> {
        self.functions.iter().filter(|(_, function)| function.is_live()).map(|(id, _)| id).collect()
    }

    /// All that a load can give from any of these arrays.
    pub fn any_element(&self, arrays: &Stamp) -> Stamp {
        let stored =
            |sites: &[SiteId]| sites.iter().map(|site| self.elements.get(site.index())).collect::<Option<Vec<_>>>();
        let stored = arrays.sites().and_then(stored).map_or(Stamp::of(Kinds::VALUE), Stamp::union_all);
        stored.without(Kinds::HOLE).with(Kinds::UNDEFINED)
    }

    /// Whether the top level has stored the global whenever the function runs.
    pub fn is_set_in(&self, global: GlobalId, function: FunctionId) -> bool {
        self.functions[function].starts_after.is_some_and(|point| self.globals[global].set_during.contains(&point))
    }

    /// Makes it cheap to copy and to take its fingerprint, until it is next written.
    pub fn seal(&mut self) {
        let live = self.functions.values_mut().filter(|function| function.is_live());
        live.for_each(|function| function.graph.seal());
        self.globals.seal();
        self.shapes.seal();
        self.sites.seal();
        self.fields.seal();
        self.elements.seal();
        self.transitions.seal();
        self.interned.seal();
    }

    /// Of all that a pass can change.
    pub fn fingerprint(&self) -> Fingerprint {
        let Self {
            functions,
            globals,
            shapes,
            sites,
            fields,
            elements,
            specialized,
            has_subarrays,
            has_views,
            transitions,
            interned,
            sources: _,
            builtins: _,
        } = self;
        let live: Vec<_> = functions.iter().filter(|(_, function)| function.is_live()).collect();
        Fingerprint::of(&(
            live,
            globals,
            shapes,
            sites,
            fields,
            elements,
            specialized,
            has_subarrays,
            has_views,
            transitions,
            interned,
        ))
    }

    /// Lends out a function's graph. Meanwhile the module shows it as empty.
    pub fn edit<T>(&mut self, function: FunctionId, change: impl FnOnce(&mut Self, &mut Shared<Graph>) -> T) -> T {
        let mut graph = std::mem::take(&mut self.functions[function].graph);
        let result = change(self, &mut graph);
        self.functions[function].graph = graph;
        result
    }

    pub fn edit_each(&mut self, mut change: impl FnMut(&mut Self, FunctionId, &mut Shared<Graph>)) {
        for function in self.live_functions() {
            self.edit(function, |module, graph| change(module, function, graph));
        }
    }
}
