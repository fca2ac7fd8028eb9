//! What the module says of itself once it is rewritten: the stamps of fields and globals, which fields generic code may
//! see, and each function's effects.

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_syntax::Service;
use rustc_hash::FxHashSet;

use super::places::{FlowPlace, FlowPlaces, ObjectPart};
use crate::ir::{Effects, FieldId, KeyId, Kinds, Module, Op, PropertyKey, Prototype, SiteId, Stamp};
use crate::opt::call_graph::CallGraph;
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    KEYED_ACCESS_SEES_NO_FIELD else "a computed key may name any field";
    THROW_IS_CAUGHT_INSIDE else "the exception may leave the function";
}

pub fn describe_memory(module: &mut Module, places: &FlowPlaces) {
    let mut stored = SecondaryMap::<FieldId, Vec<Stamp>>::new();
    for (site, _) in module.sites.iter() {
        for (index, slot) in (0..).zip(&module.shape_of(site).slots) {
            stored[slot.field].push(places.get(module, FlowPlace::Slot(site, index)));
        }
    }
    let reflected = reflected_fields(module, places);
    for (id, field) in module.fields.iter_mut() {
        let stamp = Stamp::union_all(&stored[id]);
        // A load shows the hole of a variable, and never that of a property.
        field.holder.stamp = if field.key == KeyId::CONTENTS { stamp } else { stamp.without(Kinds::HOLE) };
        field.reflected &= reflected.contains(id);
    }
    for global in module.globals.keys() {
        module.globals[global].holder.stamp = places.get(module, FlowPlace::Global(global));
    }
    let elements = module.sites.iter().map(|(site, _)| places.get(module, ObjectPart::Elements.of(site)));
    module.elements = elements.collect::<Vec<_>>().into();
    for site in
        module.sites.iter().map(|(site, _)| site).filter(|site| site.kinds() == Kinds::ARRAY).collect::<Vec<_>>()
    {
        module.sites[site].may_be_sparse = !places.get(module, ObjectPart::Sparse.of(site)).is_empty();
    }
}

fn reflected_fields(module: &Module, places: &FlowPlaces) -> EntitySet<FieldId> {
    use KeyId as K;
    let mut keys = EntitySet::new();
    keys.extend([K::PROTOTYPE, K::INSTANCE_PROTOTYPE, K::LENGTH, K::NAME, K::MESSAGE, K::TO_STRING, K::VALUE_OF]);
    keys.insert(K::TO_PRIMITIVE);
    // The objects of which every property is seen, and those of which all that they lead to is seen as well.
    let (mut listed, mut printed) = (Vec::new(), vec![places.uncaught(module)]);
    for graph in module.functions.values().map(|function| &function.graph) {
        for node in graph.all_nodes() {
            let mut inputs = graph.inputs(node).iter().map(|&input| graph[input].stamp.clone());
            match graph[node].op {
                Op::GetNamed(key) | Op::SetNamed(key) | Op::DefineNamed { key, .. } | Op::HasPrivate(key) => {
                    keys.insert(key);
                }
                Op::GetKeyed | Op::SetKeyed | Op::DefineKeyed | Op::HasKeyed | Op::Delete => {
                    let (object, key) = (inputs.next().unwrap_or_default(), inputs.next().unwrap_or_default());
                    let is_indexing = key.is(Kinds::PRIMITIVE - Kinds::STRING)
                        && !object.may_be(Kinds::PLAIN | Kinds::FUNCTION)
                        && !module.builtins().reflects;
                    if let Some(names) = key.strings().filter(|_| key.is(Kinds::STRING)) {
                        keys.extend(
                            names.iter().filter_map(|name| module.find_key(&PropertyKey::Public(name.clone()))),
                        );
                    } else if !requires!(KEYED_ACCESS_SEES_NO_FIELD = is_indexing) {
                        listed.push(object);
                    }
                }
                Op::Service(service, _) if lists_keys(service) => listed.extend(inputs.next()),
                Op::Service(Service::CopyEntries | Service::PushValues, _) => listed.extend(inputs.take(2)),
                Op::Service(Service::Print | Service::PrintAll | Service::PlainJson, _) => printed.extend(inputs),
                _ => {}
            }
        }
    }

    let mut fields = EntitySet::new();
    fields.extend(module.fields.keys().filter(|&field| keys.contains(module.fields[field].key)));
    if listed.iter().any(|object| !object.is(Kinds::OBJECT | Kinds::NULLISH)) {
        listed.extend(module.builtins().primitive_prototypes().map(|(_, site)| Stamp::of_site(site)));
    }
    for (mut pending, goes_deep) in [(listed, false), (printed, true)] {
        let (mut seen, mut pooled) = (FxHashSet::default(), &places.pools.members[..]);
        while let Some(objects) = pending.pop() {
            let sites = objects.sites().unwrap_or_else(|| std::mem::take(&mut pooled));
            for &site in sites.iter().filter(|&&site| seen.insert(site)) {
                fields.extend(module.shape_of(site).slots.iter().map(|slot| slot.field));
                pending
                    .extend([prototypes_of(module, places, site), places.get(module, ObjectPart::Prototypes.of(site))]);
                if goes_deep {
                    let slots = (0..module.shape_of(site).slots.len() as u32).map(|slot| FlowPlace::Slot(site, slot));
                    let all = slots.chain(places.parts(site).map(|part| part.of(site)));
                    pending.extend(all.map(|place| places.get(module, place)));
                }
            }
        }
    }
    fields
}

/// Whether it may look at any property of its first operand.
fn lists_keys(service: Service) -> bool {
    use Service::{Attributes, Getter, HasOwn, Keys, KnownKeys, OwnKeys, Redefine, Setter};
    matches!(service, Keys | OwnKeys | KnownKeys | HasOwn | Attributes | Getter | Setter | Redefine)
}

fn prototypes_of(module: &Module, places: &FlowPlaces, site: SiteId) -> Stamp {
    match module.shape_of(site).prototype {
        Prototype::None => Stamp::EMPTY,
        Prototype::Static(prototype) => Stamp::of_site(prototype),
        Prototype::InSlot | Prototype::Chosen => places.get(module, FlowPlace::Slot(site, 0)),
    }
}

/// A function's effects are those of its nodes. The functions of a cycle get the same.
pub fn compute_effects(module: &mut Module) {
    let calls = CallGraph::new(module);
    for component in &calls.components {
        let mut all = Effects::NONE;
        for &id in component {
            let graph = &module.functions[id].graph;
            let cfg = graph.cfg();
            // Neither a loop nor a recursion is known to end.
            all.observable |= cfg.order().iter().any(|&block| cfg.is_loop_header(graph, block));
            for node in graph.all_nodes() {
                let effects = match graph[node].op {
                    Op::Invoke(callee) if calls.is_recursive(id, callee) => {
                        Effects { observable: true, ..Effects::NONE }
                    }
                    _ => module.effects(graph, node),
                };
                let throws = effects.throws && !requires!(THROW_IS_CAUGHT_INSIDE = graph.handler(node).is_some());
                all = all | Effects { throws, ..effects };
            }
        }
        component.iter().for_each(|&id| module.functions[id].effects = all);
    }
}
