//! What becomes of a set of sites that grows too large.
//!
//! Its sites join the *pool* of their kind, and the stamp forgets them. While the solver runs, a stamp without sites
//! means "pooled objects"; to everyone else it means "any object", which includes them.
//!
//! A pool is treated as one more object. Whatever its members hold flows to its places, and whatever is stored through
//! it flows to its members, key by key:
//!
//! ```text
//! any.x = v  ->  PoolStores(x)  ->  Slot(a, 0), Slot(b, 2)  ->  PoolSlots(x)  ->  any.x
//! ```
//!
//! So code that knows its sites still sees them apart, and loses nothing to a mere read through the pool.

use cranelift_entity::{EntityRef, EntitySet, entity_impl};
use playc_syntax::Position;
use rustc_hash::FxHashMap;

use super::lookup::KeyClass;
use super::places::{FlowPlace, Keeper, ObjectPart};
use super::solver::{Inference, InstanceId};
use crate::ir::{Function, KeyId, Kinds, Prototype, Role, ShapeKind, SiteId, Stamp};
use crate::tuning::{Threshold, thresholds};

thresholds! {
    "infer":
    /// A larger set of sites is widened.
    pub MOST_SITES = 256;
    /// The same for what passes through a pool, and in a function that has cost too much.
    pub FEW_SITES = 8;
    /// The arguments that calls of pooled functions keep apart. The last stands for all further ones.
    POOLED_ARGUMENTS = 6;
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct SiteIndex(u32);
entity_impl!(SiteIndex);

#[derive(Default)]
pub struct Pools {
    pub members: Vec<SiteId>,
    is_member: EntitySet<SiteIndex>,
    /// How many of the members have their places linked.
    admitted: usize,
    /// The pools in which a site's properties are found: its own, and those of the members that inherit from it.
    shown_in: FxHashMap<SiteId, Kinds>,
    /// How many prototypes that are not static each pool shows, for hidden keys and for visible ones.
    inherited: FxHashMap<(Kinds, bool), usize>,
    calls: Duty,
    instantiations: Duty,
    prototypes: Duty,
    /// One of the sites of a set that has just grown too large.
    pub overflow: Option<SiteId>,
}

/// What all members are set up for, once some node asks for it.
#[derive(Default)]
struct Duty {
    is_wanted: bool,
    members_done: usize,
}

impl Duty {
    fn next(&mut self, members: &[SiteId], kinds: Kinds) -> Option<SiteId> {
        let waiting = members.get(self.members_done..).filter(|_| self.is_wanted)?;
        waiting.iter().copied().inspect(|_| self.members_done += 1).find(|site| kinds.contains(site.kinds()))
    }
}

impl Pools {
    /// Whether `held` already stands for all of `value`.
    pub fn covers(&mut self, held: &Stamp, value: &Stamp) -> bool {
        if held.sites().is_none() {
            self.absorb(value);
        }
        held.includes(value)
    }

    /// A union that loses no site: they are listed, or pooled.
    pub fn join(&mut self, stamps: &[Stamp]) -> Stamp {
        let all = Stamp::union_all(stamps);
        if all.sites().is_none() {
            stamps.iter().for_each(|stamp| self.absorb(stamp));
        }
        all
    }

    /// The union with what `covers` has refused, widened if it has more than `limit` sites.
    pub fn grown(&mut self, held: &Stamp, value: &Stamp, limit: &Threshold) -> Stamp {
        let all = held.union(value);
        match all.sites() {
            Some(sites) if sites.len() <= 1 || sites.len() <= limit.get() => return all,
            Some(sites) => self.overflow = sites.last().copied(),
            None => {}
        }
        self.absorb(held);
        self.absorb(value);
        all.at_any_site()
    }

    fn absorb(&mut self, stamp: &Stamp) {
        let sites = stamp.sites().into_iter().flatten();
        self.members.extend(sites.filter(|&&site| self.is_member.insert(SiteIndex::new(site.index()))));
    }

    /// Where a place of a site flows from and to.
    pub fn links(&self, site: SiteId, part: ObjectPart) -> impl Iterator<Item = (FlowPlace, FlowPlace)> + use<> {
        let is_member = self.is_member.contains(SiteIndex::new(site.index()));
        let inflow = is_member.then(|| (FlowPlace::PoolInbox(site.kinds(), part), part.of(site)));
        let pools = self.shown_in.get(&site).copied().unwrap_or_default().objects();
        pools.map(move |kinds| (part.of(site), part.of(Keeper::Pool(kinds)))).chain(inflow)
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }
}

impl Inference<'_> {
    /// Links the places of the sites that have just been pooled.
    pub fn tend_pools(&mut self) {
        loop {
            let pools = &mut self.solution.places.pools;
            if let Some(&site) = pools.members.get(pools.admitted) {
                pools.admitted += 1;
                self.admit(site);
            } else if let Some(function) = pools.calls.next(&pools.members, Kinds::FUNCTION) {
                self.serve_calls(function);
            } else if let Some(class) = pools.instantiations.next(&pools.members, Kinds::FUNCTION) {
                self.serve_instantiations(class);
            } else if let Some(member) = pools.prototypes.next(&pools.members, Kinds::OBJECT) {
                self.write(FlowPlace::PoolPrototypes(member.kinds()), &self.static_prototype(member));
            } else {
                return;
            }
        }
    }

    fn admit(&mut self, site: SiteId) {
        let kinds = site.kinds();
        for (slot, role, key) in self.keys_of_slots(site) {
            self.link(FlowPlace::PoolDeletions(kinds, key), slot);
            if matches!(role, Role::Data | Role::ReadOnly) {
                self.link(FlowPlace::PoolStores(kinds, key), slot);
            }
        }
        self.show(site, kinds);
        if let Prototype::Static(prototype) = self.module.shape_of(site).prototype {
            self.show_prototypes(prototype, kinds);
        }
    }

    /// A prototype is only read through the pool, so it need not be a member.
    fn show_prototypes(&mut self, mut holder: SiteId, pool: Kinds) {
        while !self.solution.places.pools.shown_in.get(&holder).is_some_and(|pools| pools.contains(pool)) {
            self.show(holder, pool);
            let Prototype::Static(next) = self.module.shape_of(holder).prototype else { return };
            holder = next;
        }
    }

    /// Shows in a pool the prototypes that its objects got while the program ran, so that no lookup visits each.
    /// Returns those that a lookup must still go on to: they have properties without a place, or are pooled.
    pub fn inherit_in_pool(&mut self, pool: Kinds, is_visible: bool, prototypes: Stamp) -> Stamp {
        let Some(sites) = prototypes.sites() else { return prototypes };
        let alike = pool | Kinds::PLAIN;
        // The set only grows, so its size tells whether it has been seen.
        if self.solution.places.pools.inherited.insert((pool, is_visible), sites.len()) != Some(sites.len()) {
            sites.iter().filter(|site| alike.contains(site.kinds())).for_each(|&site| self.show_prototypes(site, pool));
        }
        prototypes.without(alike)
    }

    fn show(&mut self, site: SiteId, pool: Kinds) {
        *self.solution.places.pools.shown_in.entry(site).or_default() |= pool;
        for (slot, role, key) in self.keys_of_slots(site) {
            self.link(slot, FlowPlace::PoolSlots(pool, role, key));
        }
        self.solution.places.link_parts(self.module, site);
    }

    /// Each slot of a site, once for each key that may name it.
    fn keys_of_slots(&self, site: SiteId) -> Vec<(FlowPlace, Role, KeyClass)> {
        let slots = (0..).zip(&self.module.shape_of(site).slots);
        let with_keys = slots.flat_map(|(index, slot)| {
            let keys = self.keys_naming(self.module.fields[slot.field].key);
            keys.map(move |key| (FlowPlace::Slot(site, index), slot.role, key))
        });
        with_keys.collect()
    }

    fn link(&mut self, from: FlowPlace, to: FlowPlace) {
        self.solution.places.link(self.module, from, to);
    }

    /// Calls any of the pooled functions. `more` stands for any number of further arguments.
    pub fn call_pool(&mut self, this: &Stamp, arguments: &[Stamp], more: Option<&Stamp>) -> Stamp {
        (self.solution.places.pools.calls.is_wanted, self.decision.calls) = (true, true);
        let (missing, last) = (more.cloned().unwrap_or_else(|| Stamp::of(Kinds::UNDEFINED)), last_parameter());
        self.write(FlowPlace::PoolParameter(Function::THIS), this);
        let given = arguments.iter().chain(std::iter::repeat(&missing));
        for (index, argument) in (Function::ARGUMENTS..=last + arguments.len() as u32).zip(given) {
            self.write(FlowPlace::PoolParameter(index.min(last)), argument);
        }
        let thrown = self.read(FlowPlace::PoolThrown);
        self.raise(&thrown);
        self.read(FlowPlace::PoolResult)
    }

    fn serve_calls(&mut self, function: SiteId) {
        self.exposed_instances(function).into_iter().for_each(|instance| self.serve_calls_of(function, instance));
    }

    fn serve_calls_of(&mut self, function: SiteId, instance: InstanceId) {
        let (named, rest) = self.parameters_of(instance);
        let last = last_parameter();
        self.write(FlowPlace::Parameter(instance, Function::CALLEE), &Stamp::of_site(function));
        for index in Function::THIS..named {
            self.link(FlowPlace::PoolParameter(index.min(last)), FlowPlace::Parameter(instance, index));
        }
        if let Some(rest) = rest {
            self.write(FlowPlace::Parameter(instance, named), &Stamp::of_site(rest));
            (named.min(last)..=last)
                .for_each(|index| self.link(FlowPlace::PoolParameter(index), ObjectPart::Elements.of(rest)));
        }
        self.link(FlowPlace::Result(instance), FlowPlace::PoolResult);
        self.link(FlowPlace::Thrown(instance), FlowPlace::PoolThrown);
    }

    /// What `new` makes of any of the pooled functions.
    pub fn instantiate_pool(&mut self) -> Stamp {
        self.solution.places.pools.instantiations.is_wanted = true;
        self.read(FlowPlace::PoolInstances)
    }

    fn serve_instantiations(&mut self, class: SiteId) {
        let ShapeKind::Function { instances: Some(site), .. } = self.module.shape_of(class).kind else { return };
        let keeps_prototype = self.module.shape_of(site).prototype == Prototype::InSlot;
        self.create_blank(site, usize::from(keeps_prototype));
        if let Some(field) = self.slot_named(&Stamp::of_site(class), KeyId::INSTANCE_PROTOTYPE)
            && keeps_prototype
        {
            self.link(FlowPlace::Slot(class, self.module.fields[field].slot), FlowPlace::Slot(site, 0));
        }
        self.write(FlowPlace::PoolInstances, &Stamp::of_site(site));
    }

    /// The prototypes that the members of a pool were made with.
    pub fn first_prototypes_of_pool(&mut self, kinds: Kinds) -> Stamp {
        self.solution.places.pools.prototypes.is_wanted = true;
        let in_slots = FlowPlace::PoolSlots(kinds, Role::Data, KeyClass::Named(KeyId::PROTOTYPE));
        self.read_all([FlowPlace::PoolPrototypes(kinds), in_slots]).without(Kinds::HOLE)
    }

    /// Where a set has just grown too large: at the node, or else at one of its sites.
    pub fn note_overflow(&mut self, node: Position) {
        if let Some(site) = self.solution.places.pools.overflow.take() {
            let positions = [node, self.module.sites[site].position];
            self.solution.overflows.extend(positions.into_iter().find(|position| position.is_known()));
        }
    }
}

fn last_parameter() -> u32 {
    Function::THIS + POOLED_ARGUMENTS.get() as u32
}
