//! Environments: chains of scopes, as in the specification.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use playc_syntax::ast::{ClassId, VarId};

use super::heap::{Collectable, Heap, Tracking};
use super::{Object, Value};

pub(crate) type Env = Rc<Scope>;

/// Which tree some code belongs to. Each numbers its own variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    Program,
    Library,
}

pub(crate) struct Scope {
    pub header: Tracking,
    pub parent: Option<Env>,
    pub origin: Author,
    /// That of the nearest function.
    pub is_sloppy: Cell<bool>,
    /// `None` until the variable is initialized.
    pub variables: RefCell<Vec<(VarId, Option<Value>)>>,
    pub role: RefCell<ScopeRole>,
}

pub(crate) enum ScopeRole {
    Block,
    /// The parameters of a function that is not an arrow.
    Call(Activation),
    /// Around a class's members: each such scope has private names of its own.
    Class(ClassId),
}

#[derive(Clone, Default)]
pub(crate) struct Activation {
    /// `None` in a derived constructor until `super()` returns.
    pub this: Option<Value>,
    /// `this` is still to be made an object. That waits for a use, since most calls have none.
    pub is_coerced: bool,
    pub new_target: Option<Object>,
    /// The object whose prototype `super.x` reads.
    pub home: Option<Object>,
    /// The class, in its constructor.
    pub class: Option<Object>,
    /// In a constructor of the library, what `this` is going to be.
    pub instance: Option<Object>,
}

impl Scope {
    pub fn root(heap: &mut Heap, origin: Author) -> Env {
        let (variables, role) = (RefCell::default(), RefCell::new(ScopeRole::Block));
        Rc::new(Self { header: heap.header(), parent: None, origin, is_sloppy: false.into(), variables, role })
    }

    pub fn child(heap: &mut Heap, parent: &Env, role: ScopeRole, variables: Vec<(VarId, Option<Value>)>) -> Env {
        let (variables, role) = (RefCell::new(variables), RefCell::new(role));
        Rc::new(Self {
            header: heap.header(),
            parent: Some(parent.clone()),
            origin: parent.origin,
            is_sloppy: parent.is_sloppy.clone(),
            variables,
            role,
        })
    }

    /// This scope and those around it, from the inside out.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    /// A reference for an object to keep, by which the scope may become part of a cycle.
    pub fn capture(self: &Env, heap: &mut Heap) -> Env {
        let chain = std::iter::successors(Some(self), |scope| scope.parent.as_ref());
        for scope in chain.take_while(|scope| !scope.header.is_tracked()) {
            heap.track(scope.clone());
        }
        self.clone()
    }

    /// Gives the constructor around this scope its `this`. Returns false if it had one already.
    pub fn bind_this(&self, value: Value) -> bool {
        let bound = self.chain().find_map(|scope| match &mut *scope.role.borrow_mut() {
            ScopeRole::Call(Activation { this: Some(_), .. }) => Some(false),
            ScopeRole::Call(Activation { this, .. }) => Some(this.replace(value.clone()).is_none()),
            ScopeRole::Block | ScopeRole::Class(_) => None,
        });
        bound.expect("`this` is bound in a constructor")
    }

    pub fn coerce_this(&self, object: &Value) {
        let call = self.chain().find(|scope| matches!(*scope.role.borrow(), ScopeRole::Call(_)));
        if let ScopeRole::Call(activation) = &mut *call.expect("`this` is in a function").role.borrow_mut() {
            (activation.this, activation.is_coerced) = (Some(object.clone()), false);
        }
    }

    /// Reads the activation of the nearest function that is not an arrow; `None` at the top level.
    pub fn activation<T>(&self, read: impl Fn(&Activation) -> T) -> Option<T> {
        self.chain().find_map(|scope| match &*scope.role.borrow() {
            ScopeRole::Call(activation) => Some(read(activation)),
            ScopeRole::Block | ScopeRole::Class(_) => None,
        })
    }
}

impl Collectable for Scope {
    fn header(&self) -> &Tracking {
        &self.header
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Tracking)) {
        self.parent.iter().for_each(|parent| visit(&parent.header));
        let mut visit_object = |object: &Object| visit(object.header());
        self.variables.borrow().iter().filter_map(|(_, value)| value.as_ref()?.as_object()).for_each(&mut visit_object);
        if let ScopeRole::Call(Activation { this, new_target, home, class, instance, .. }) = &*self.role.borrow() {
            let this = this.as_ref().and_then(Value::as_object);
            this.into_iter().chain(new_target).chain(home).chain(class).chain(instance).for_each(visit_object);
        }
    }

    fn clear(&self) {
        self.variables.take();
        self.role.replace(ScopeRole::Block);
    }
}
