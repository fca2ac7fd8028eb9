//! Everything that has an address.

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use playc_syntax::JsString;
use rustc_hash::FxBuildHasher;

use super::stubs::Stub;
use super::template::Address;
use crate::ir::{FunctionId, KeyId, Module, PropertyKey, ShapeId, SiteId};

/// A string, key or static object begins with a word that holds it boxed. The value itself follows, at [`UNBOXED`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Symbol {
    Function(FunctionId),
    /// Where generic calls enter the function.
    Entry(FunctionId),
    Stub(Stub),
    /// A public key is also the string.
    Key(PropertyKey),
    Static(SiteId),
    /// The inline cache that one function has for loads, or for stores, of a key.
    Cache(FunctionId, KeyId, bool),
    Globals,
    Slots(ShapeId),
    CString(Vec<u8>),
    Descriptor,
}

pub const UNBOXED: i32 = 8;

/// Those that one function or datum refers to.
#[derive(Default)]
pub struct Symbols(IndexSet<Symbol, FxBuildHasher>);

impl Symbols {
    pub fn address(&mut self, symbol: Symbol) -> Address {
        Address::new(self.0.insert_full(symbol).0)
    }

    pub fn string(&mut self, text: JsString) -> Address {
        self.address(Symbol::Key(PropertyKey::Public(text)))
    }

    pub fn key(&mut self, module: &Module, key: KeyId) -> Address {
        self.address(Symbol::Key(module.key(key).clone()))
    }

    pub fn stub(&mut self, stub: Stub) -> Address {
        self.address(Symbol::Stub(stub))
    }

    /// All but the first `count`, in the order of their addresses.
    pub fn after(&self, count: usize) -> impl Iterator<Item = &Symbol> {
        self.0[count..].iter()
    }

    pub fn into_list(self) -> Vec<Symbol> {
        self.0.into_iter().collect()
    }
}
