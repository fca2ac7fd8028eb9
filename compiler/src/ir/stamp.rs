//! Stamps: what a value can be.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use playc_syntax::JsString;
use smallvec::{SmallVec, smallvec};

use super::{Constant, SiteId};
use crate::tuning::thresholds;

thresholds! {
    "stamp":
    /// With more, a stamp may be any string.
    MOST_STRINGS = 6;
    /// In code units. A longer one is hardly a key or a tag.
    LONGEST_STRING = 32;
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Kinds: u32 {
        const UNDEFINED = 1;
        const NULL = 1 << 1;
        const FALSE = 1 << 2;
        const TRUE = 1 << 3;
        /// A number in the stamp's range that is whole or infinite, and not -0.
        const INTEGER = 1 << 4;
        /// A number in the stamp's range that has a fractional part.
        const FRACTION = 1 << 5;
        const MINUS_ZERO = 1 << 6;
        const NAN = 1 << 7;
        const STRING = 1 << 8;
        /// An object of none of the three kinds below.
        const PLAIN = 1 << 9;
        const ARRAY = 1 << 10;
        const TYPED = 1 << 11;
        const FUNCTION = 1 << 12;
        const HOLE = 1 << 13;
        /// No value at all: see [`Constant::Unset`].
        const UNSET = 1 << 14;
        /// The several results of one call.
        const TUPLE = 1 << 15;
        const SYMBOL = 1 << 16;

        const NULLISH = Self::UNDEFINED.bits() | Self::NULL.bits();
        const BOOLEAN = Self::FALSE.bits() | Self::TRUE.bits();
        /// The numbers that the range speaks of.
        const RANGED = Self::INTEGER.bits() | Self::FRACTION.bits();
        const NUMBER = Self::RANGED.bits() | Self::MINUS_ZERO.bits() | Self::NAN.bits();
        /// Those that convert to a number or a string without code or error. A symbol does not.
        const PRIMITIVE = Self::NULLISH.bits() | Self::BOOLEAN.bits() | Self::NUMBER.bits() | Self::STRING.bits();
        const OBJECT = Self::PLAIN.bits() | Self::ARRAY.bits() | Self::TYPED.bits() | Self::FUNCTION.bits();
        /// All that a program can see.
        const VALUE = Self::PRIMITIVE.bits() | Self::SYMBOL.bits() | Self::OBJECT.bits();
        /// All that a load can give.
        const VALUE_OR_HOLE = Self::VALUE.bits() | Self::HOLE.bits();
    }
}

impl Kinds {
    /// Each kind of object among these.
    pub fn objects(self) -> impl Iterator<Item = Self> {
        [Self::PLAIN, Self::ARRAY, Self::TYPED, Self::FUNCTION].into_iter().filter(move |&kind| self.contains(kind))
    }
}

/// A set of values. Equal sets that the calls here make are equal stamps.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub struct Stamp {
    /// First, to be in the first cache line of a [`Node`](super::Node).
    kinds: Kinds,
    /// Inclusive bounds of the `RANGED` numbers: never NaN or -0, and crossed if there are none.
    low: f64,
    high: f64,
    sites: SiteList,
    /// Sorted. `None` if it may be any string, or none.
    strings: Option<Arc<StringList>>,
}

type StringList = SmallVec<[JsString; 1]>;

/// Sorted. It is empty if the objects may be from any site, or if there are none.
#[derive(Clone, Debug, PartialEq)]
enum SiteList {
    Short(Option<SiteId>),
    Long(Arc<[SiteId]>),
}

impl SiteList {
    const EMPTY: Self = Self::Short(None);

    fn new(sites: &[SiteId]) -> Self {
        if sites.len() > 1 { Self::Long(sites.into()) } else { Self::Short(sites.first().copied()) }
    }

    fn get(&self) -> Option<&[SiteId]> {
        match self {
            Self::Short(site) => site.as_ref().map(std::slice::from_ref),
            Self::Long(sites) => Some(sites),
        }
    }
}

/// Both are sorted.
fn is_subset<T: Ord>(part: &[T], whole: &[T]) -> bool {
    std::ptr::eq(part, whole) || part.len() <= whole.len() && part.iter().all(|each| whole.binary_search(each).is_ok())
}

/// `None` stands for all there are.
fn is_within<T: Ord>(part: Option<&[T]>, whole: Option<&[T]>) -> bool {
    whole.is_none_or(|whole| part.is_some_and(|part| is_subset(part, whole)))
}

/// Baseline x86-64 has no instruction for it, and the library's is a call. The sign of zero is lost.
fn floor(number: f64) -> f64 {
    const ALL_WHOLE_FROM: f64 = (1u64 << 52) as f64;
    let truncated = if number.abs() < ALL_WHOLE_FROM { number as i64 as f64 } else { number };
    if truncated > number { truncated - 1.0 } else { truncated }
}

impl Hash for Stamp {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { kinds, low, high, sites, strings } = self;
        kinds.hash(state);
        if self.may_be(Kinds::RANGED) {
            (low.to_bits(), high.to_bits()).hash(state);
        }
        if self.may_be(Kinds::OBJECT) {
            sites.get().hash(state);
        }
        if self.may_be(Kinds::STRING) {
            strings.hash(state);
        }
    }
}

impl Default for Stamp {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Stamp {
    pub const EMPTY: Self = Self {
        kinds: Kinds::empty(),
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
        sites: SiteList::EMPTY,
        strings: None,
    };

    /// Every value of these kinds.
    pub fn of(kinds: Kinds) -> Self {
        let low = if kinds.intersects(Kinds::RANGED) { f64::NEG_INFINITY } else { f64::INFINITY };
        Self { kinds, low, high: -low, ..Self::EMPTY }
    }

    /// Every value of these kinds, the `RANGED` numbers within the bounds only.
    pub fn ranged(mut kinds: Kinds, mut low: f64, mut high: f64) -> Self {
        debug_assert!(!low.is_nan() && !high.is_nan());
        if !kinds.intersects(Kinds::RANGED) {
            return Self { kinds, ..Self::EMPTY };
        }
        let (first_whole, last_whole) = (-floor(-low), floor(high));
        if low == high && last_whole == low {
            kinds -= Kinds::FRACTION;
        }
        if first_whole > last_whole {
            kinds -= Kinds::INTEGER;
        }
        if !kinds.contains(Kinds::FRACTION) {
            (low, high) = (first_whole, last_whole);
        }
        if low > high || !kinds.intersects(Kinds::RANGED) {
            return Self { kinds: kinds - Kinds::RANGED, ..Self::EMPTY };
        }
        Self { kinds, low: low + 0.0, high: high + 0.0, ..Self::EMPTY }
    }

    pub fn integers(low: f64, high: f64) -> Self {
        Self::ranged(Kinds::INTEGER, low, high)
    }

    pub fn of_number(number: f64) -> Self {
        match number {
            _ if number.is_nan() => Self::of(Kinds::NAN),
            0.0 if number.is_sign_negative() => Self::of(Kinds::MINUS_ZERO),
            _ => Self::ranged(Kinds::RANGED, number, number),
        }
    }

    pub fn of_boolean(may_be_false: bool, may_be_true: bool) -> Self {
        let mut kinds = Kinds::empty();
        kinds.set(Kinds::FALSE, may_be_false);
        kinds.set(Kinds::TRUE, may_be_true);
        Self::of(kinds)
    }

    pub fn of_site(site: SiteId) -> Self {
        Self { kinds: site.kinds(), sites: SiteList::Short(Some(site)), ..Self::EMPTY }
    }

    /// The sites are sorted, and there is at least one.
    pub fn of_sites(sites: &[SiteId]) -> Self {
        let kinds = sites.iter().fold(Kinds::empty(), |kinds, site| kinds | site.kinds());
        Self { kinds, sites: SiteList::new(sites), ..Self::EMPTY }
    }

    pub fn of_string(text: &JsString) -> Self {
        let strings = (text.len() <= LONGEST_STRING.get()).then(|| Arc::new(smallvec![text.clone()]));
        Self { strings, ..Self::of(Kinds::STRING) }
    }

    pub fn of_constant(constant: &Constant) -> Self {
        match constant {
            Constant::Undefined => Self::of(Kinds::UNDEFINED),
            Constant::Null => Self::of(Kinds::NULL),
            Constant::Boolean(value) => Self::of_boolean(!value, *value),
            Constant::Number(number) => Self::of_number(*number),
            Constant::String(text) => Self::of_string(text),
            Constant::Symbol(_) => Self::of(Kinds::SYMBOL),
            Constant::Object(site) => Self::of_site(*site),
            Constant::Hole => Self::of(Kinds::HOLE),
            Constant::Unset => Self::of(Kinds::UNSET),
        }
    }

    pub fn of_constants(constants: &[Constant]) -> Self {
        Self::union_all(&constants.iter().map(Self::of_constant).collect::<Vec<_>>())
    }

    pub fn kinds(&self) -> Kinds {
        self.kinds
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Whether every value is of one of these kinds.
    pub fn is(&self, kinds: Kinds) -> bool {
        kinds.contains(self.kinds)
    }

    pub fn may_be(&self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    /// The bounds of its `RANGED` numbers.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.may_be(Kinds::RANGED).then_some((self.low, self.high))
    }

    /// The bounds of its numbers, with -0 counted as 0.
    pub fn span(&self) -> Option<(f64, f64)> {
        if self.may_be(Kinds::MINUS_ZERO) { Some((self.low.min(0.0), self.high.max(0.0))) } else { self.range() }
    }

    /// Whether every value is an integer within these bounds, and none is -0.
    pub fn is_integer_within(&self, low: f64, high: f64) -> bool {
        self.is(Kinds::INTEGER) && low <= self.low && self.high <= high
    }

    pub fn is_int32(&self) -> bool {
        self.is_integer_within(i32::MIN.into(), i32::MAX.into())
    }

    pub fn may_be_infinite(&self) -> bool {
        self.may_be(Kinds::INTEGER) && (self.low == f64::NEG_INFINITY || self.high == f64::INFINITY)
    }

    #[inline]
    pub fn may_be_number(&self, number: f64) -> bool {
        match number.to_bits() {
            0 => self.may_be(Kinds::INTEGER) && self.low <= 0.0 && 0.0 <= self.high,
            _ => self.includes(&Self::of_number(number)),
        }
    }

    /// Where its objects come from; `None` if from anywhere.
    pub fn sites(&self) -> Option<&[SiteId]> {
        if self.may_be(Kinds::OBJECT) { self.sites.get() } else { Some(&[]) }
    }

    /// Its strings, in order; `None` if it may be any.
    pub fn strings(&self) -> Option<&[JsString]> {
        if self.may_be(Kinds::STRING) { self.strings.as_deref().map(|strings| &strings[..]) } else { Some(&[]) }
    }

    /// The value, if there is only one.
    #[inline]
    pub fn as_constant(&self) -> Option<Constant> {
        if self.low < self.high || !self.kinds.bits().is_power_of_two() { None } else { self.constant_of_one_kind() }
    }

    fn constant_of_one_kind(&self) -> Option<Constant> {
        Some(match self.kinds {
            Kinds::UNDEFINED => Constant::Undefined,
            Kinds::NULL => Constant::Null,
            Kinds::FALSE => Constant::Boolean(false),
            Kinds::TRUE => Constant::Boolean(true),
            Kinds::MINUS_ZERO => Constant::Number(-0.0),
            Kinds::NAN => Constant::Number(f64::NAN),
            Kinds::HOLE => Constant::Hole,
            Kinds::INTEGER | Kinds::FRACTION if self.low == self.high => Constant::Number(self.low),
            Kinds::STRING if let [text] = self.strings()? => Constant::String(text.clone()),
            _ => match self.sites()? {
                [site] if site.is_static() && self.is(Kinds::OBJECT) => Constant::Object(*site),
                _ => return None,
            },
        })
    }

    #[inline]
    pub fn includes(&self, other: &Self) -> bool {
        other.is(self.kinds)
            && self.low <= other.low
            && other.high <= self.high
            && (!other.may_be(Kinds::OBJECT | Kinds::STRING) || self.includes_references(other))
    }

    fn includes_references(&self, other: &Self) -> bool {
        is_within(other.sites(), self.sites()) && is_within(other.strings(), self.strings())
    }

    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        if other.may_be(Kinds::OBJECT | Kinds::STRING) {
            return Self::union_all([self, other]);
        }
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { kinds: self.kinds | other.kinds, low, high, ..self.clone() }
    }

    /// Unlike one `union` after another, this is not quadratic in the number of sites.
    pub fn union_all<'a>(stamps: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut stamps = stamps.into_iter();
        let mut all = stamps.next().cloned().unwrap_or_default();
        let mut more = SmallVec::<[SiteId; 16]>::new();
        for stamp in stamps {
            match (all.sites(), stamp.sites()) {
                (None, _) | (_, Some([])) => {}
                (Some([]), _) | (_, None) => all.sites = stamp.sites.clone(),
                (Some(ours), Some(theirs)) if std::ptr::eq(ours, theirs) => {}
                (Some(ours), Some(theirs)) => {
                    more.extend(theirs.iter().copied().filter(|site| ours.binary_search(site).is_err()))
                }
            }
            if stamp.may_be(Kinds::STRING) {
                all.add_strings(stamp);
            }
            (all.kinds, all.low, all.high) =
                (all.kinds | stamp.kinds, all.low.min(stamp.low), all.high.max(stamp.high));
        }
        if let Some(sites) = all.sites.get().filter(|_| !more.is_empty()) {
            more.extend_from_slice(sites);
            more.sort();
            more.dedup();
            all.sites = SiteList::new(&more);
        }
        all
    }

    fn add_strings(&mut self, other: &Self) {
        match (self.strings(), other.strings()) {
            (ours, theirs) if is_within(theirs, ours) => {}
            (Some(ours), Some(theirs)) if !is_subset(ours, theirs) => {
                let mut all: StringList = ours.iter().chain(theirs).cloned().collect();
                all.sort();
                all.dedup();
                self.strings = (all.len() <= MOST_STRINGS.get()).then(|| Arc::new(all));
            }
            _ => self.strings = other.strings.clone(),
        }
    }

    /// The same, with objects from anywhere.
    #[must_use]
    pub fn at_any_site(&self) -> Self {
        Self { sites: SiteList::EMPTY, strings: self.strings.clone(), ..*self }
    }

    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let mut common = Self::ranged(self.kinds & other.kinds, self.low.max(other.low), self.high.min(other.high));
        if common.may_be(Kinds::STRING) {
            common.take_strings(self, other);
        }
        match (self.sites.get(), other.sites.get()) {
            _ if !common.may_be(Kinds::OBJECT) => common,
            (Some(_), Some(theirs)) => common.among(&self.sites, |site| theirs.binary_search(&site).is_ok()),
            (Some(_), None) => common.among(&self.sites, |_| true),
            (None, _) => common.among(&other.sites, |_| true),
        }
    }

    /// Gives it the strings that both have.
    fn take_strings(&mut self, first: &Self, second: &Self) {
        self.strings = match (first.strings(), second.strings()) {
            (ours, theirs) if is_within(ours, theirs) => first.strings.clone(),
            (Some(ours), Some(theirs)) if !is_subset(theirs, ours) => {
                let common: StringList = ours.iter().filter(|text| theirs.contains(text)).cloned().collect();
                self.kinds.set(Kinds::STRING, !common.is_empty());
                (!common.is_empty()).then(|| Arc::new(common))
            }
            _ => second.strings.clone(),
        };
    }

    #[must_use]
    pub fn only(&self, kinds: Kinds) -> Self {
        match () {
            _ if self.is(kinds) => self.clone(),
            _ if !self.may_be(kinds & (Kinds::STRING | Kinds::OBJECT)) => {
                Self::ranged(self.kinds & kinds, self.low, self.high)
            }
            _ => self.intersection(&Self::of(kinds)),
        }
    }

    #[must_use]
    pub fn without(&self, kinds: Kinds) -> Self {
        self.only(!kinds)
    }

    #[must_use]
    pub fn with(&self, kinds: Kinds) -> Self {
        self.union(&Self::of(kinds))
    }

    /// Keeps the primitives, and the objects of the sites that pass.
    #[must_use]
    pub fn filter_sites(&self, keep: impl Fn(SiteId) -> bool) -> Self {
        self.at_any_site().among(&self.sites, keep)
    }

    /// The same, with other bounds for its `RANGED` numbers.
    #[must_use]
    pub fn with_range(&self, low: f64, high: f64) -> Self {
        Self { sites: self.sites.clone(), strings: self.strings.clone(), ..Self::ranged(self.kinds, low, high) }
    }

    /// Limits objects from anywhere to those of the listed sites that pass, if any are listed.
    fn among(mut self, list: &SiteList, keep: impl Fn(SiteId) -> bool) -> Self {
        let Some(sites) = list.get().filter(|_| self.may_be(Kinds::OBJECT)) else { return self };
        if let &[site] = sites {
            let is_kept = self.kinds.contains(site.kinds()) && keep(site);
            self.kinds = (self.kinds - Kinds::OBJECT) | if is_kept { site.kinds() } else { Kinds::empty() };
            self.sites = SiteList::Short(is_kept.then_some(site));
            return self;
        }
        let kept: SmallVec<[SiteId; 16]> =
            sites.iter().copied().filter(|&site| self.kinds.contains(site.kinds()) && keep(site)).collect();
        self.kinds = kept.iter().fold(self.kinds - Kinds::OBJECT, |kinds, site| kinds | site.kinds());
        self.sites = if kept.len() == sites.len() { list.clone() } else { SiteList::new(&kept) };
        self
    }
}
