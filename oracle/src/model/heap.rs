//! Frees what reference counts alone cannot: cycles, and chains too long to drop recursively.
//!
//! The heap holds one reference to every object and to every scope that a closure captured. A collection subtracts the
//! references that those hold to each other; whatever still has one is held by the interpreter, and is a root.

use std::cell::Cell;
use std::rc::Rc;

/// Identifies an object, a scope or a typed array's memory. Later ones are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id(pub u64);

pub(crate) struct Tracking {
    pub id: Id,
    /// Where the heap lists this node, if it does.
    place: Cell<Option<u32>>,
}

impl Tracking {
    pub fn is_tracked(&self) -> bool {
        self.place.get().is_some()
    }
}

pub(crate) trait Collectable {
    fn header(&self) -> &Tracking;
    /// Visits a node once for each counted reference that this one holds to it.
    fn for_each_child(&self, visit: &mut dyn FnMut(&Tracking));
    /// Drops every reference that could be part of a cycle.
    fn clear(&self);
}

const FIRST_COLLECTION: usize = 1 << 13;

#[derive(Default)]
pub(crate) struct Heap {
    nodes: Vec<Rc<dyn Collectable>>,
    survivors: usize,
    next_id: Id,
}

impl Heap {
    pub fn next_id(&self) -> Id {
        self.next_id
    }

    pub fn header(&mut self) -> Tracking {
        let id = self.next_id;
        self.next_id.0 += 1;
        Tracking { id, place: Cell::new(None) }
    }

    pub fn track(&mut self, node: Rc<dyn Collectable>) {
        node.header().place.set(Some(self.nodes.len() as u32));
        self.nodes.push(node);
    }

    /// No node may be borrowed mutably.
    pub fn collect_if_due(&mut self) {
        if self.nodes.len() >= FIRST_COLLECTION + 2 * self.survivors {
            self.collect();
        }
    }

    #[cold]
    fn collect(&mut self) {
        let live = self.find_live();
        let all = std::mem::take(&mut self.nodes);
        for (node, live) in all.iter().zip(live) {
            if live { self.track(node.clone()) } else { node.clear() }
        }
        self.survivors = self.nodes.len();
    }

    fn find_live(&self) -> Vec<bool> {
        let mut outside: Vec<usize> = self.nodes.iter().map(|node| Rc::strong_count(node) - 1).collect();
        (0..self.nodes.len()).for_each(|place| self.for_each_child(place, |child| outside[child] -= 1));
        let mut live: Vec<bool> = outside.iter().map(|&count| count > 0).collect();
        let mut pending: Vec<usize> = (0..live.len()).filter(|&place| live[place]).collect();
        while let Some(place) = pending.pop() {
            self.for_each_child(place, |child| {
                if !std::mem::replace(&mut live[child], true) {
                    pending.push(child);
                }
            });
        }
        live
    }

    fn for_each_child(&self, place: usize, mut visit: impl FnMut(usize)) {
        self.nodes[place].for_each_child(&mut |child| {
            if let Some(place) = child.place.get() {
                visit(place as usize);
            }
        });
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        self.nodes.iter().for_each(|node| node.clear());
    }
}
