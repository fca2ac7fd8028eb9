//! Transitions at run time: from a roster and one more key to the next roster.
//!
//! Rosters are never freed, so there are limits to how many data can make. Past them, objects get tables. Tasks share
//! the transitions without a lock: two that race each add their own, and both are right.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ptr::null_mut;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicPtr, AtomicU32};

use super::key::Key;
use crate::abi;
use crate::native::cell::annex::{Roster, RosterKey};
use crate::native::cell::header::{FIRST_ROSTER, LAST_ROSTER};
use crate::native::cell::string::{Str, StringCell, literal};
use crate::native::program::sizes;

/// A roster with more continuations is that of a dictionary, whose keys are data.
const MOST_BRANCHES: u32 = 128;
const MOST_FIRST_KEYS: u32 = 4096;
const LONGEST_KEY: usize = 64;

static TRANSITIONS: [AtomicPtr<Roster>; 4096] = [const { AtomicPtr::new(null_mut()) }; 4096];
static FIRST_KEYS: AtomicU32 = AtomicU32::new(0);
static NEXT_NUMBER: AtomicU32 = AtomicU32::new(FIRST_ROSTER);

#[inline]
fn is(key: &RosterKey, name: Str, hash: u32) -> bool {
    key.hash == hash && (core::ptr::eq(name, key.name) || Key::Name(name).is(key.name))
}

#[inline]
pub fn position(roster: &Roster, name: Str) -> Option<usize> {
    let hash = name.flat_hash();
    roster.keys.iter().position(|key| is(key, name, hash))
}

/// The roster with that key after those of `base`, unless that would pass a limit.
#[inline]
pub fn extend(base: Option<&'static Roster>, name: Str, attributes: u32) -> Option<&'static Roster> {
    let (hash, number) = (name.flat_hash(), base.map_or(0, |base| base.number));
    let bucket = &TRANSITIONS[(hash ^ number.wrapping_mul(0x9E37)) as usize % TRANSITIONS.len()];
    // SAFETY: a bucket holds null or a roster.
    let head = unsafe { bucket.load(Acquire).as_ref() };
    let continues = |roster: &&Roster| {
        roster.base.map_or(0, |base| base.number) == number
            && roster.keys.last().is_some_and(|last| last.attributes == attributes && is(last, name, hash))
    };
    let known = core::iter::successors(head, |roster| roster.next).find(continues);
    known.or_else(|| add(bucket, head, base, RosterKey { name, hash, attributes }))
}

#[inline(never)]
fn add(
    bucket: &AtomicPtr<Roster>,
    next: Option<&'static Roster>,
    base: Option<&'static Roster>,
    key: RosterKey,
) -> Option<&'static Roster> {
    let earlier = base.map_or(&[][..], |base| base.keys);
    let is_static = key.name.header.has(abi::STATIC);
    let can_be_copied = Key::Name(key.name).is_string() && !key.name.is_wide() && key.name.len() <= LONGEST_KEY;
    // Keys that the program spells are those of a record, which is seldom searched.
    let most = sizes().annex_keys * if is_static { 4 } else { 1 };
    if earlier.len() >= most || !is_static && !can_be_copied {
        return None;
    }
    let take = |counter: &AtomicU32, end| counter.try_update(Relaxed, Relaxed, |it| (it < end).then_some(it + 1)).ok();
    base.map_or_else(|| take(&FIRST_KEYS, MOST_FIRST_KEYS), |base| take(&base.branches, MOST_BRANCHES))?;
    let number = take(&NEXT_NUMBER, LAST_ROSTER)?;
    let name = if is_static { key.name } else { intern(key.name) };
    let keys = earlier.iter().copied().chain([RosterKey { name, ..key }]).collect::<Vec<_>>().leak();
    let is_ordinary = base.is_none_or(|base| base.is_ordinary)
        && key.attributes == abi::ORDINARY
        && !Key::Name(name).is(literal!("__proto__"));
    let (branches, expected) = Default::default();
    let roster = Box::leak(Box::new(Roster { number, keys, is_ordinary, base, next, branches, expected }));
    bucket.store(roster, Release);
    Some(roster)
}

/// A copy that the collector does not own.
fn intern(name: Str) -> Str {
    let bytes = name.flat_units().iter().map(|unit| unit as u8).collect::<Vec<_>>().leak();
    Box::leak(Box::new(StringCell::constant(bytes, bytes.as_ptr())))
}
