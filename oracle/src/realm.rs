//! The library's declarations, each made into a value when a program first reaches it.

use std::sync::{Arc, LazyLock};

use playc_syntax::ast::{self, Class, Expr, ExprKind, Function, Key, Pattern, Place, StmtKind, VarId};
use playc_syntax::attribute::{CONFIGURABLE, ENUMERABLE, WRITABLE};
use playc_syntax::{Coroutine, NodeMember, TypedKind, WellKnown, library};
use rustc_hash::FxHashMap;

use crate::eval::Role;
use crate::machine::{Eval, Machine, unsupported};
use crate::model::{
    Array, Author, Env, Heap, KeyInterner, Object, ObjectBody, Property, PropertyContent, PropertyKey, Scope, Value,
};

/// The classes that the language itself knows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Builtin {
    Object,
    Function,
    /// The class of such functions.
    Coroutine(Coroutine),
    /// That of what such a function gives.
    Generator(&'static str),
    Array,
    String,
    Number,
    Boolean,
    Symbol,
    BigInt,
    ArrayIterator,
    TypeError,
    RangeError,
    ReferenceError,
    Typed(TypedKind),
}

impl Builtin {
    fn name(self) -> &'static str {
        match self {
            Self::Object => "Object",
            Self::Function => "Function",
            Self::Coroutine(coroutine) => coroutine.function_class(),
            Self::Generator(name) => name,
            Self::Array => "Array",
            Self::String => "String",
            Self::Number => "Number",
            Self::Boolean => "Boolean",
            Self::Symbol => "Symbol",
            Self::BigInt => "BigInt",
            Self::ArrayIterator => "ArrayIterator",
            Self::TypeError => "TypeError",
            Self::RangeError => "RangeError",
            Self::ReferenceError => "ReferenceError",
            Self::Typed(kind) => kind.name(),
        }
    }
}

/// The built-in functions that are known by what they were at the start, whatever a program puts in their place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Original {
    ArrayValues,
    ArrayToString,
    ArrayNext,
    HasInstance,
}

impl Original {
    const ALL: [Self; 4] = [Self::ArrayValues, Self::ArrayToString, Self::ArrayNext, Self::HasInstance];

    /// The class on whose prototype it is, and its name there.
    fn place(self) -> (Builtin, &'static str) {
        match self {
            Self::ArrayValues => (Builtin::Array, "values"),
            Self::ArrayToString => (Builtin::Array, "toString"),
            Self::ArrayNext => (Builtin::ArrayIterator, "next"),
            Self::HasInstance => (Builtin::Function, "@@hasInstance"),
        }
    }

    fn at(owner: &str, name: &str) -> Option<Self> {
        let is_there =
            |(class, member): (Builtin, _)| member == name && owner.strip_suffix(".prototype") == Some(class.name());
        Self::ALL.into_iter().find(|original| is_there(original.place()))
    }
}

enum LibraryDeclaration {
    Function(&'static Arc<Function>),
    Class(&'static Arc<Class>),
    Constant(&'static Expr),
}

static DECLARATIONS: LazyLock<FxHashMap<VarId, LibraryDeclaration>> = LazyLock::new(|| {
    let mut declarations = FxHashMap::default();
    for statement in &library().program.body.body {
        match &statement.kind {
            StmtKind::Function(var, function) => declarations.extend([(*var, LibraryDeclaration::Function(function))]),
            StmtKind::Class(var, class) => declarations.extend([(*var, LibraryDeclaration::Class(class))]),
            StmtKind::Declare(declaration) => declarations.extend(declaration.bindings.iter().map(|binding| {
                let (Pattern::Place(Place::Var(var)), Some(value)) = binding else {
                    unreachable!("a constant of the library has a name and a value")
                };
                (*var, LibraryDeclaration::Constant(value))
            })),
            _ => unreachable!("the library's top level has only declarations"),
        }
    }
    declarations
});

pub(crate) struct Realm {
    /// The scope around all of the library. Its variables are in `values`.
    root: Env,
    values: FxHashMap<VarId, Value>,
    prototypes: FxHashMap<Builtin, Object>,
    originals: FxHashMap<Original, Object>,
}

impl Realm {
    pub fn new(heap: &mut Heap) -> Self {
        Self {
            root: Scope::root(heap, Author::Library),
            values: FxHashMap::default(),
            prototypes: FxHashMap::default(),
            originals: FxHashMap::default(),
        }
    }
}

impl Machine<'_> {
    pub fn global(&mut self, name: &str) -> Eval {
        match library().export(name) {
            Some(var) => self.library_value(var),
            None => unsupported(name),
        }
    }

    /// Calls one of the helpers that the library keeps for the language.
    pub fn call_helper(&mut self, name: &str, arguments: Vec<Value>) -> Eval {
        let helper = self.global(name)?;
        self.call(&helper, Value::Undefined, arguments)
    }

    pub fn prototype_of(&mut self, class: Builtin) -> Eval<Object> {
        if let Some(prototype) = self.realm.prototypes.get(&class) {
            return Ok(prototype.clone());
        }
        let is_named = |var: &VarId| *library().program.vars[*var].name == *class.name();
        let var = library().export(class.name()).or_else(|| DECLARATIONS.keys().copied().find(is_named));
        let constructor = self.library_value(var.expect("the library has each built-in class"))?;
        let prototype = constructor.as_object().and_then(Object::instance_prototype).expect("a built-in is a class");
        self.realm.prototypes.insert(class, prototype.clone());
        Ok(prototype)
    }

    pub fn original(&mut self, original: Original) -> Eval<Object> {
        self.prototype_of(original.place().0)?;
        Ok(self.realm.originals[&original].clone())
    }

    /// `None` until something has reached the class: so long, nothing inherits from it.
    pub fn error_prototype(&self) -> Option<Object> {
        self.realm.values.get(&library().export("Error")?)?.as_object()?.instance_prototype()
    }

    pub fn is_error(&self, object: &Object) -> bool {
        object.state().origin.is_some() && self.error_prototype().is_some_and(|errors| object.has_brand(&errors))
    }

    pub fn library_value(&mut self, var: VarId) -> Eval {
        if let Some(value) = self.realm.values.get(&var) {
            return Ok(value.clone());
        }
        let value = self.outside_tasks(|this| this.make_library_value(var))?;
        Ok(self.realm.values.entry(var).or_insert(value).clone())
    }

    fn make_library_value(&mut self, var: VarId) -> Eval {
        let root = self.realm.root.clone();
        let name = &library().program.vars[var].name;
        Ok(match DECLARATIONS[&var] {
            LibraryDeclaration::Function(function) => {
                let closure = self.closure(function, &root, None)?;
                set_length(&closure, global_length(name));
                closure.into()
            }
            LibraryDeclaration::Class(class) => self.library_class(var, class, &root)?.into(),
            LibraryDeclaration::Constant(Expr { kind: ExprKind::Object(properties), .. }) => {
                self.namespace(var, name, properties, &root)?.into()
            }
            LibraryDeclaration::Constant(literal) => self.eval(literal, &root)?,
        })
    }

    /// The class is registered while still empty, because `Object` and `Function` are made of each other.
    fn library_class(&mut self, var: VarId, class: &Arc<Class>, root: &Env) -> Eval<Object> {
        let env = self.class_scope(class, root);
        let (constructor, prototype) = self.empty_class(class, None, &env)?;
        self.realm.values.insert(var, constructor.clone().into());
        let heritage = self.heritage(class, &env)?;
        if class.parent.is_some() {
            constructor.state_mut().origin = Some(heritage.statics.clone());
            prototype.state_mut().origin = heritage.instances.clone();
        }
        self.fill_class(&constructor, heritage)?;
        let name = class.name.to_string();
        if let Some(length) = global_length(&name) {
            constructor.state_mut().insert(PropertyKey::LENGTH, Property::data(f64::from(length), CONFIGURABLE));
        }
        prototype.state_mut().is_library_prototype = true;
        for (object, owner) in [(&prototype, &format!("{name}.prototype")), (&constructor, &name)] {
            let visible = object.prototype().and_then(|inherited| inherited.as_node_sees_it());
            object.state_mut().prototype = visible;
            object.state_mut().is_helper = library().node_members(owner).is_empty();
            self.conform(object, owner)?;
        }
        let mut state = prototype.state_mut();
        match &*name {
            "Object" => state.prototype = None,
            "Function" => state.body = ObjectBody::Inert,
            "Array" => {
                state.remove(PropertyKey::LENGTH);
                state.body = ObjectBody::Array(Array::default());
            }
            _ => {}
        }
        Ok(constructor)
    }

    /// It is registered while still empty, because `globalThis` holds itself.
    fn namespace(&mut self, var: VarId, name: &str, properties: &[ast::Property], root: &Env) -> Eval<Object> {
        let namespace = self.allocate_builtin(Builtin::Object, ObjectBody::Plain)?;
        self.realm.values.insert(var, namespace.clone().into());
        for property in properties {
            let (key, content) = match property {
                ast::Property::Value(Key::Named(name), _) if is_overload(name) => continue,
                ast::Property::Value(key, value) => {
                    (self.property_key(key, root)?, PropertyContent::Data(self.eval(value, root)?))
                }
                ast::Property::Getter(key, it) => self.member_function(key, it, Role::Getter, &namespace, root)?,
                ast::Property::Setter(key, it) => self.member_function(key, it, Role::Setter, &namespace, root)?,
                ast::Property::Spread(_) | ast::Property::Prototype(_) => unreachable!("a namespace has only members"),
            };
            self.define_member(&namespace, key, Property::hidden(content))?;
        }
        self.conform(&namespace, name)?;
        namespace.state_mut().is_fixed = !library().is_changeable(name);
        Ok(namespace)
    }

    /// Gives a built-in the members that Node has on it, with their order, attributes and lengths.
    fn conform(&mut self, object: &Object, owner: &str) -> Eval<()> {
        let members = library().node_members(owner);
        let mut table = Vec::with_capacity(members.len());
        for member in members {
            let key = member.symbol().map_or_else(|| self.names.key_of_str(member.name), PropertyKey::of);
            let content = self.member_content(object, owner, key, member)?;
            if let Some(Value::Object(function)) = content.value() {
                set_length(function, member.length);
                self.realm.originals.extend(Original::at(owner, member.name).map(|it| (it, function.clone())));
            }
            let flags =
                [(member.writable, WRITABLE), (member.enumerable, ENUMERABLE), (member.configurable, CONFIGURABLE)];
            let attributes = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum();
            // The symbols that are not known here cannot be named either.
            if member.symbol().is_some() || !member.name.starts_with("@@") {
                table.push((key, Property::new(content, attributes)));
            }
        }
        if !members.is_empty() {
            let mut state = object.state_mut();
            state.keys().into_iter().for_each(|key| _ = state.remove(key));
            table.into_iter().for_each(|(key, property)| _ = state.insert(key, property));
        }
        Ok(())
    }

    fn member_content(
        &mut self,
        object: &Object,
        owner: &str,
        key: PropertyKey,
        member: &NodeMember,
    ) -> Eval<PropertyContent> {
        let key = match member.same_as {
            Some(("globalThis", name)) => return self.global(name).map(PropertyContent::Data),
            Some((home, name)) if home == owner => self.names.key_of_str(name),
            Some((home, name)) if let Some(original) = Original::at(home, name) => {
                return Ok(PropertyContent::Data(self.original(original)?.into()));
            }
            _ => key,
        };
        Ok(object.state().entry(key).map_or(PropertyContent::Lacking, |property| property.content.clone()))
    }
}

fn global_length(name: &str) -> Option<u32> {
    library().node_member("globalThis", &name.into())?.length
}

fn set_length(function: &Object, length: Option<u32>) {
    let unmade = &mut function.state_mut().unmade_length;
    *unmade = unmade.map(|own| length.unwrap_or(own));
}

/// The key of a field that the library writes as `$$name`, or as `$$$toStringTag` for a well-known symbol.
pub(crate) fn prototype_field(names: &KeyInterner, key: &Key, env: &Env) -> Option<PropertyKey> {
    const DOLLAR: u16 = b'$' as u16;
    let Key::Named(name) = key else { return None };
    match name.strip_prefix(&[DOLLAR; 2]).filter(|_| env.origin == Author::Library)? {
        [DOLLAR, symbol @ ..] => WellKnown::from_name(&String::from_utf16_lossy(symbol)).map(PropertyKey::of),
        name => Some(names.key(name)),
    }
}

/// Whether a member of the library is a `name$N`, which only compiled code uses.
pub(crate) fn is_overload(name: &[u16]) -> bool {
    matches!(name, [_, .., 0x24, 0x30..=0x39])
}
