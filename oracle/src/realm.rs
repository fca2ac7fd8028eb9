//! The library's declarations, each made into a value when a program first reaches it.

use std::sync::{Arc, LazyLock};

use playc_syntax::ast::{self, Class, Expr, ExprKind, Function, Key, Pattern, Place, StmtKind, VarId};
use playc_syntax::{TypedKind, library};
use rustc_hash::FxHashMap;

use crate::machine::{Eval, Machine, unsupported};
use crate::model::{Author, Env, Heap, Object, ObjectBody, Property, PropertyContent, PropertyKey, Scope, Value};

/// The classes that the language itself knows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Builtin {
    Object,
    Function,
    Array,
    String,
    Number,
    Boolean,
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
            Self::Array => "Array",
            Self::String => "String",
            Self::Number => "Number",
            Self::Boolean => "Boolean",
            Self::TypeError => "TypeError",
            Self::RangeError => "RangeError",
            Self::ReferenceError => "ReferenceError",
            Self::Typed(kind) => kind.name(),
        }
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
}

impl Realm {
    pub fn new(heap: &mut Heap) -> Self {
        Self {
            root: Scope::root(heap, Author::Library),
            values: FxHashMap::default(),
            prototypes: FxHashMap::default(),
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
        let constructor = self.global(class.name())?;
        let prototype = constructor.as_object().and_then(Object::instance_prototype).expect("a built-in is a class");
        self.realm.prototypes.insert(class, prototype.clone());
        Ok(prototype)
    }

    pub fn is_error(&self, object: &Object) -> bool {
        // Until something has reached the class, it has no instances.
        let class = library().export("Error").and_then(|var| self.realm.values.get(&var)?.as_object());
        class.and_then(Object::instance_prototype).is_some_and(|errors| object.ancestors().any(|each| each == errors))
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
            LibraryDeclaration::Function(function) => self.closure(function, &root, None)?.into(),
            LibraryDeclaration::Class(class) => self.library_class(var, class, &root)?.into(),
            LibraryDeclaration::Constant(Expr { kind: ExprKind::Object(properties), .. }) => {
                self.namespace(name, properties, &root)?.into()
            }
            LibraryDeclaration::Constant(literal) => self.eval(literal, &root)?,
        })
    }

    /// The class is registered while still empty, because `Object` and `Function` are made of each other.
    fn library_class(&mut self, var: VarId, class: &Arc<Class>, root: &Env) -> Eval<Object> {
        let env = self.class_scope(class, root);
        let (constructor, prototype) = self.empty_class(class, &env)?;
        self.realm.values.insert(var, constructor.clone().into());
        let parent = self.parent_class(class, &env)?;
        self.fill_class(&constructor, parent)?;
        if class.name.is("Object") {
            prototype.state_mut().prototype = None;
        }
        constructor.state_mut().node_members = library().node_members(&class.name.to_string());
        prototype.state_mut().node_members = library().node_members(&format!("{}.prototype", class.name));
        if prototype.state().node_members.is_empty() {
            prototype.state_mut().remove(PropertyKey::CONSTRUCTOR);
        }
        Ok(constructor)
    }

    fn namespace(&mut self, name: &str, properties: &[ast::Property], root: &Env) -> Eval<Object> {
        let namespace = self.allocate_builtin(Builtin::Object, ObjectBody::Namespace)?;
        namespace.state_mut().node_members = library().node_members(name);
        namespace.state_mut().fixed = !library().is_changeable(name);
        for property in properties {
            let (key, content) = match property {
                ast::Property::Value(Key::Named(name), _) if is_overload(name) => continue,
                ast::Property::Value(key, value) => {
                    let content = match self.eval(value, root)? {
                        Value::Object(method) if method.is_callable() => PropertyContent::Data(method.into()),
                        constant => PropertyContent::ReadOnly(constant),
                    };
                    (self.property_key(key, root)?, content)
                }
                ast::Property::Getter(name, getter) => (self.names.key(name), self.getter(getter, root, None)?),
                ast::Property::Setter(name, setter) => (self.names.key(name), self.setter(setter, root, None)?),
                ast::Property::Spread(_) => unreachable!("a namespace has no spread"),
            };
            namespace.state_mut().insert(key, Property::hidden(content));
        }
        Ok(namespace)
    }
}

/// Whether a member of the library is a `name$N`, which only compiled code uses.
pub(crate) fn is_overload(name: &[u16]) -> bool {
    matches!(name, [_, .., 0x24, 0x30..=0x39])
}
