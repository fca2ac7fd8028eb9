//! Parts of a module that its copies have in common, until one of them writes.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// Equal contents have equal fingerprints. Two different ones share theirs with a chance of about 2^-64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(contents: &(impl Hash + ?Sized)) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(contents))
    }
}

/// A value that is either *sealed*, and then cheap to copy and to compare, or *open*. Every write opens it, so no edit
/// can go unnoticed. `playc` seals nothing, and pays for neither copies nor fingerprints.
#[derive(Clone, Debug)]
pub struct Shared<T>(Holding<T>);

#[derive(Clone, Debug)]
enum Holding<T> {
    Open(T),
    Sealed(Arc<T>, Fingerprint),
}

impl<T: Clone + Default + Hash> Shared<T> {
    pub fn seal(&mut self) {
        if let Holding::Open(value) = &mut self.0 {
            let fingerprint = Fingerprint::of(value);
            self.0 = Holding::Sealed(Arc::new(std::mem::take(value)), fingerprint);
        }
    }

    /// `None` if it has been written since it was last sealed.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        if let Holding::Sealed(_, fingerprint) = self.0 { Some(fingerprint) } else { None }
    }

    pub fn into_inner(self) -> T {
        match self.0 {
            Holding::Open(value) => value,
            Holding::Sealed(value, _) => Arc::unwrap_or_clone(value),
        }
    }

    #[cold]
    fn open(&mut self) {
        *self = std::mem::take(self).into_inner().into();
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Holding::Open(value))
    }
}

impl<T: Default> Default for Shared<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            Holding::Open(value) => value,
            Holding::Sealed(value, _) => value,
        }
    }
}

impl<T: Clone + Default + Hash> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        if let Holding::Sealed(..) = self.0 {
            self.open();
        }
        let Holding::Open(value) = &mut self.0 else { unreachable!("it was just opened") };
        value
    }
}

impl<T: Clone + Default + Hash> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint().unwrap_or_else(|| Fingerprint::of(&**self)).hash(state);
    }
}
