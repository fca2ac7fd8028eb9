//! What reflection does to objects, and what a lookup then finds on them.
//!
//! Each fact is about one site and, for a redefinition, one key. So `Object.defineProperty(point, "x", ...)` leaves
//! `point.y` a load, and other objects alone.

use playc_runtime::abi::Trap;
use playc_syntax::{Service, attribute};
use smallvec::{SmallVec, smallvec};

use super::lookup::{Found, KeyClass, Purpose};
use super::places::{FlowPlace, Keeper, ObjectPart};
use super::solver::{Inference, Solution};
use crate::ir::{KeyId, Kinds, MAX_LENGTH, Module, PropertyKey, Prototype, Role, SiteId, Stamp};
use crate::opt::Context;
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    PROPERTY_IS_NOT_REDEFINED else "the property may have become an accessor, or read-only";
    REDEFINITION_IS_OF_DATA else "the new property may be an accessor";
    OBJECT_IS_NO_PROXY else "the object may be a proxy";
}

#[derive(Clone, Copy)]
pub enum Reflection {
    Redefines(KeyClass),
    Reparents,
    MakesProxy,
}

impl Inference<'_> {
    /// `None` if the service's own stamp is all that is known of its result.
    pub fn evaluate_reflection(&mut self, service: Service, inputs: &[Stamp]) -> Option<Stamp> {
        match service {
            Service::Restrict => self.write_part(&inputs[0], ObjectPart::Frozen, &Stamp::of(Kinds::TRUE)),
            Service::MakeProxy => {
                self.write_part(&inputs[0], ObjectPart::Proxy, &Stamp::of(Kinds::TRUE));
                self.note_reflection(&inputs[0], Reflection::MakesProxy);
            }
            Service::SetPrototype => {
                self.write_part(&inputs[0], ObjectPart::Prototypes, &inputs[1]);
                self.note_reflection(&inputs[0], Reflection::Reparents);
            }
            Service::Redefine if !inputs[1].is_empty() => {
                for key in self.keys_of(&inputs[1]) {
                    self.redefine(&inputs[0], key, &inputs[2], [&inputs[3], &inputs[4]]);
                    if inputs[2].span().is_some() {
                        self.note_reflection(&inputs[0], Reflection::Redefines(key));
                    }
                }
            }
            Service::CopyPlain => return Some(self.copy_plain(&inputs[0], &inputs[1])),
            Service::Getter => return Some(self.accessors(&inputs[0], &inputs[1], Role::Getter)),
            Service::Setter => return Some(self.accessors(&inputs[0], &inputs[1], Role::Setter)),
            Service::PrototypeOf => return Some(self.visible_prototypes(&inputs[0])),
            _ => {}
        }
        None
    }

    fn write_part(&mut self, objects: &Stamp, part: ObjectPart, value: &Stamp) {
        Keeper::all(objects).for_each(|keeper| self.write(part.of(keeper), value));
    }

    fn read_part(&mut self, objects: &Stamp, part: ObjectPart) -> Stamp {
        match self.module.builtins().reflects {
            true => self.read_all(Keeper::all(objects).map(|keeper| part.of(keeper))),
            false => Stamp::EMPTY,
        }
    }

    fn note_reflection(&mut self, objects: &Stamp, reflection: Reflection) {
        for &site in objects.sites().unwrap_or_default() {
            let line = self.line();
            self.solution.reflected.entry(site).or_insert((reflection, line));
        }
    }

    fn redefine(&mut self, objects: &Stamp, key: KeyClass, attributes: &Stamp, [value, setter]: [&Stamp; 2]) {
        let Some((least, most)) = attributes.span() else { return };
        let is_data = requires!(REDEFINITION_IS_OF_DATA = most < f64::from(attribute::ACCESSOR));
        let functions = |half: &Stamp| half.only(if is_data { Kinds::empty() } else { Kinds::FUNCTION });
        for keys in [Some(key), None] {
            self.write_part(objects, ObjectPart::Getters(keys), &functions(value).with(Kinds::UNDEFINED));
            self.write_part(objects, ObjectPart::Setters(keys), &functions(setter));
        }
        for keeper in Keeper::all(objects) {
            if least < f64::from(attribute::ACCESSOR) {
                self.store(keeper, key, value);
            }
            // It leaves its slot.
            self.delete(keeper, key);
        }
        if self.may_be_scalar(key) || key == KeyClass::Named(KeyId::LENGTH) {
            self.note_sparse(objects);
        }
    }

    /// The runtime redefines the `length` of `Array.prototype` whenever that gets an element.
    pub fn loosen_array_prototype(&mut self) {
        if !self.module.builtins().reflects {
            return;
        }
        let is_open = |&site: &SiteId| {
            let shape = self.module.shape_of(site);
            shape.is_array_prototype() && !shape.is_fixed
        };
        let found = self.module.sites.iter().map(|(site, _)| site).find(is_open);
        let Some(prototype) = found.map(Stamp::of_site) else { return };
        let attributes = Stamp::integers(0.0, f64::from(attribute::PRESENT | attribute::WRITABLE));
        let halves = [&Stamp::integers(0.0, MAX_LENGTH), &Stamp::of(Kinds::UNDEFINED)];
        self.redefine(&prototype, KeyClass::Named(KeyId::LENGTH), &attributes, halves);
    }

    /// It copies only between plain objects without slots.
    fn copy_plain(&mut self, targets: &Stamp, sources: &Stamp) -> Stamp {
        let is_bare = |site: SiteId| self.module.shape_of(site).slots.is_empty();
        let [targets, sources] = [targets, sources].map(|objects| objects.only(Kinds::PLAIN).filter_sites(is_bare));
        for key in [KeyClass::AnyString, KeyClass::AnySymbol] {
            let mut found = Found::default();
            self.find_outside_slots(&sources, key, &mut found);
            for hit in &found.hits {
                Keeper::all(&targets).for_each(|target| self.store(target, key, &hit.stamp));
            }
        }
        Stamp::of_boolean(true, !targets.is_empty() && !sources.is_empty())
    }

    fn accessors(&mut self, objects: &Stamp, key: &Stamp, role: Role) -> Stamp {
        let purpose = if role == Role::Getter { Purpose::Read } else { Purpose::Write };
        let mut functions = vec![Stamp::of(Kinds::UNDEFINED)];
        for key in self.keys_of(key) {
            for group in self.groups(&objects.only(Kinds::OBJECT)) {
                let hits = self.lookup(&group, key, purpose).hits.into_iter();
                functions.extend(hits.filter(|hit| hit.is_own && hit.role == role).map(|hit| hit.stamp));
            }
        }
        self.join(&functions)
    }

    /// The object that a site's shape names as its prototype, or `null`. Empty if it lies in a slot.
    pub fn static_prototype(&self, site: SiteId) -> Stamp {
        match self.module.shape_of(site).prototype {
            Prototype::None => Stamp::of(Kinds::NULL),
            Prototype::Static(prototype) if self.module.shape_of(prototype).is_helper() => {
                self.static_prototype(prototype)
            }
            Prototype::Static(prototype) => Stamp::of_site(prototype),
            Prototype::InSlot | Prototype::Chosen => Stamp::EMPTY,
        }
    }

    /// Those that the objects were made with, as the program sees them.
    pub fn first_prototypes(&mut self, objects: &Stamp) -> Stamp {
        let of_keeper = |keeper| match keeper {
            Keeper::Pool(kinds) => self.first_prototypes_of_pool(kinds),
            Keeper::Site(site) => match self.static_prototype(site) {
                in_slot if in_slot.is_empty() => self.read(FlowPlace::Slot(site, 0)).without(Kinds::HOLE),
                prototype => prototype,
            },
        };
        let all: SmallVec<[Stamp; 2]> = Keeper::all(objects).map(of_keeper).collect();
        self.join(&all)
    }

    pub fn later_prototypes(&mut self, objects: &Stamp) -> Stamp {
        self.read_part(objects, ObjectPart::Prototypes)
    }

    pub fn visible_prototypes(&mut self, objects: &Stamp) -> Stamp {
        let all = [self.first_prototypes(objects), self.later_prototypes(objects)];
        self.join(&all)
    }

    pub fn may_be_proxy(&mut self, objects: &Stamp) -> bool {
        self.module.builtins().traps.is_some()
            && !requires!(OBJECT_IS_NO_PROXY = self.read_part(objects, ObjectPart::Proxy).is_empty())
    }

    /// One half of what has been redefined under the keys that may be this one.
    fn redefined(&mut self, objects: &Stamp, key: KeyClass, half: fn(Option<KeyClass>) -> ObjectPart) -> Stamp {
        let classes: SmallVec<[Option<KeyClass>; 3]> = match key {
            KeyClass::Named(key) => self.keys_naming(key).map(Some).collect(),
            KeyClass::Scalar => smallvec![Some(key), Some(KeyClass::AnyString)],
            KeyClass::AnyString | KeyClass::AnySymbol => smallvec![None],
        };
        let all: SmallVec<[Stamp; 3]> = classes.into_iter().map(|keys| self.read_part(objects, half(keys))).collect();
        self.join(&all)
    }

    pub fn may_be_redefined(&mut self, objects: &Stamp, key: KeyClass) -> bool {
        !self.read_part(objects, ObjectPart::Getters(None)).is_empty()
            && !requires!(PROPERTY_IS_NOT_REDEFINED = self.redefined(objects, key, ObjectPart::Getters).is_empty())
    }

    /// A redefined property counts as a pair of accessors besides its value, so that a store to it may fail.
    pub fn find_reflected(&mut self, holders: &Stamp, key: KeyClass, found: &mut Found) {
        if !self.module.builtins().reflects || !self.is_visible(key) {
            return;
        }
        if self.may_be_proxy(holders) {
            found.proxies.push(holders.clone());
        }
        if self.may_be_redefined(holders, key) {
            let getters = self.redefined(holders, key, ObjectPart::Getters).only(Kinds::FUNCTION);
            found.add(None, Role::Getter, &getters, holders).is_permanent = true;
            let setters = self.redefined(holders, key, ObjectPart::Setters);
            found.add(None, Role::Setter, &setters, holders).is_permanent = true;
        }
    }

    /// Calls the library on the proxies that a lookup has passed, if there are any.
    pub fn spring_trap(&mut self, trap: Trap, found: &Found, key: KeyClass, more: &[&Stamp]) -> Option<Stamp> {
        let traps = self.module.builtins().traps.filter(|_| found.is_trapped())?;
        let key = match key {
            KeyClass::Named(key) if let PropertyKey::Public(name) = self.module.key(key) => Stamp::of_string(name),
            KeyClass::Named(_) | KeyClass::AnySymbol => Stamp::of(Kinds::SYMBOL),
            KeyClass::Scalar | KeyClass::AnyString => Stamp::of(Kinds::STRING),
        };
        let arguments: Vec<Stamp> =
            [self.join(&found.proxies), key].into_iter().chain(more.iter().copied().cloned()).collect();
        Some(self.call_generically(
            &Stamp::of_site(traps[trap as usize]),
            &Stamp::of(Kinds::UNDEFINED),
            &arguments,
            None,
        ))
    }
}

/// Names the line that has cost each site its proofs: where its objects are made, or for a built-in at that line.
pub fn explain(module: &Module, context: &mut Context, solution: &Solution) {
    for (&site, &(reflection, line)) in solution.reflected.iter().filter(|(_, (_, line))| line.is_known()) {
        let (name, made) = (&module.sites[site].name, module.sites[site].position);
        context.remark_cost(if made.is_known() { made } else { line }, || {
            let place = format!("{}:{}", module.sources[line.file].path.display(), line.line);
            match reflection {
                Reflection::Redefines(KeyClass::Named(key)) => {
                    format!(
                        "accesses to `{}` of this {name} stay generic: {place} may redefine it",
                        module.key_name(key)
                    )
                }
                Reflection::Redefines(_) => {
                    format!("accesses to this {name} stay generic: {place} may redefine its properties")
                }
                Reflection::Reparents => {
                    format!("what this {name} inherits is not proved: {place} may change its prototype")
                }
                Reflection::MakesProxy => format!("accesses to the proxy that {place} makes stay generic"),
            }
        });
    }
}
