//! Gives a slot to each property that objects are seen to get after they are made, such as an optional field.
//!
//! The slots go at the end of the shape and start absent, so every field and every test of a shape stays valid. The
//! accesses remain generic until the pass runs again.

use cranelift_entity::SecondaryMap;

use super::places::Place;
use super::solver::{Solution, Solver};
use crate::ir::{Constant, KeyId, Kinds, Module, Op, PropertyKey, Role, ShapeId, ShapeKind, SiteId, Slot, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "infer":
    /// Every object of the shape pays for them, whether it gets the property or not.
    MOST_ADDED_SLOTS = 12;
}

impl Solver<'_> {
    /// Notes a store that may create an enumerable property.
    pub fn note_addition(&mut self, site: SiteId, key: KeyId) {
        let shape = self.module.shape_of(site);
        // All dictionaries share the shape of `{}`. An error's own keys may be hidden ones.
        let is_worthy = shape.kind == ShapeKind::Plain
            && !shape.slots.is_empty()
            && !site.is_static()
            && !self.is_error(site)
            && matches!(self.module.key(key), PropertyKey::Public(name) if !name.is("constructor"))
            && !self.slots.is_scalar(key)
            && self.slot_named(&Stamp::of_site(site), key).is_none();
        if is_worthy && self.cloning.is_on() {
            self.solution.additions.insert((self.module.sites[site].shape, key));
        }
    }
}

pub fn add_slots(module: &mut Module, solution: &mut Solution) {
    if solution.additions.is_empty() {
        return;
    }
    let mut added = SecondaryMap::<ShapeId, Vec<(KeyId, u32)>>::new();
    for &(shape, key) in &solution.additions {
        if added[shape].len() < MOST_ADDED_SLOTS.get() {
            let index = module.shapes[shape].slots.len() as u32;
            let field = module.intern_field(key, index);
            module.shapes[shape].slots.push(Slot { field, role: Role::Data, enumerable: true });
            added[shape].push((key, index));
        }
    }
    for (site, details) in module.sites.iter() {
        for &(key, index) in &added[details.shape] {
            let stored =
                [Place::Extra(site, key), Place::Computed(site)].map(|place| solution.places.get(module, place));
            solution.places.write(module, Place::Slot(site, index), &Stamp::union_all(&stored).with(Kinds::HOLE));
        }
    }
    module.edit_each(|module, _, graph| {
        for node in graph.all_nodes().collect::<Vec<_>>() {
            let Op::New(site) = graph[node].op else { continue };
            for _ in &added[module.sites[site].shape] {
                let absent = graph.constant(Constant::Hole);
                graph.push_input(node, absent);
            }
        }
    });
}
