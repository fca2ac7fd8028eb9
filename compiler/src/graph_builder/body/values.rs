//! The values of the variables that change, at one place in a function.
//!
//! Every jump keeps a copy. Copies share what they agree on, so that copying takes constant time and a merge looks
//! only at what differs, however many variables the function has.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::ir::NodeId;

const WIDTH: usize = 4;

/// A variable of the source, or one that the builder needs, such as the index of a loop.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub usize);

#[derive(Clone, Default)]
pub struct RegisterValues(Option<Rc<Tree>>);

/// Holds register 0. The others are dealt out to the children.
#[derive(Clone, Default)]
struct Tree {
    value: Option<NodeId>,
    children: [RegisterValues; WIDTH],
}

impl RegisterValues {
    pub fn get(&self, Register(index): Register) -> Option<NodeId> {
        let tree = self.0.as_ref()?;
        match index.checked_sub(1) {
            None => tree.value,
            Some(rest) => tree.children[rest % WIDTH].get(Register(rest / WIDTH)),
        }
    }

    pub fn set(&mut self, Register(index): Register, value: NodeId) {
        let tree = Rc::make_mut(self.0.get_or_insert_default());
        match index.checked_sub(1) {
            None => tree.value = Some(value),
            Some(rest) => tree.children[rest % WIDTH].set(Register(rest / WIDTH), value),
        }
    }

    /// Adds those of these registers that differ between two later versions.
    pub fn note_changes(&self, versions: [&Self; 2], changed: &mut FxHashSet<Register>) {
        // A tree's own register, and the distance to its next one.
        let mut pending = vec![([self, versions[0], versions[1]], 0, 1)];
        while let Some((trees, register, stride)) = pending.pop() {
            let [Some(own), Some(first), Some(second)] = trees.map(|values| values.0.as_ref()) else { continue };
            if !Rc::ptr_eq(first, second) {
                changed.extend((own.value.is_some() && first.value != second.value).then_some(Register(register)));
                let child = |index: usize| [own, first, second].map(|tree| &tree.children[index]);
                pending.extend((0..WIDTH).map(|index| (child(index), register + stride * (index + 1), stride * WIDTH)));
            }
        }
    }

    /// Merges later versions of these values. Registers that have been added since are left out.
    pub fn merge(&self, versions: &[&Self], join: &mut impl FnMut(&[NodeId]) -> NodeId) -> Self {
        let Some(tree) = &self.0 else { return Self::default() };
        let Some(trees) = versions.iter().map(|version| version.0.as_ref()).collect::<Option<Vec<_>>>() else {
            return Self::default();
        };
        if trees.iter().all(|each| Rc::ptr_eq(each, trees[0])) {
            return versions[0].clone();
        }
        let values: Option<Vec<NodeId>> = tree.value.and_then(|_| trees.iter().map(|each| each.value).collect());
        let value = values.map(|values| join(&values));
        let children = std::array::from_fn(|index| {
            tree.children[index].merge(&trees.iter().map(|each| &each.children[index]).collect::<Vec<_>>(), join)
        });
        Self(Some(Rc::new(Tree { value, children })))
    }
}
