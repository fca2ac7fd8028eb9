//! The digits of a big integer, which the library keeps in an object.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::native::cell::string::literal;
use crate::native::cell::value::Value;
use crate::native::object::array;
use crate::native::primitive::brief;

const LIMB_BITS: usize = 24;
/// The decimal digits are gathered 18 at a time.
const GROUP: u128 = 1_000_000_000_000_000_000;

/// `None` for any other value.
pub fn digits(value: Value) -> Option<String> {
    let object = value.object()?;
    let (small, limbs) = (object.hidden(literal!("$small"))?, object.hidden(literal!("$limbs"))?);
    let Some(limbs) = limbs.object().and_then(|limbs| limbs.array()) else { return Some(brief(small)) };
    let limbs: Vec<u128> = (0..limbs.len()).filter_map(|at| Some(array::load(limbs, at).number()? as u128)).collect();
    let mut groups: Vec<u128> = Vec::new();
    for pair in limbs.rchunks(2) {
        let mut carry = pair.iter().rfold(0, |high, low| high << LIMB_BITS | low);
        for group in &mut groups {
            let sum = (*group << (LIMB_BITS * pair.len())) + carry;
            carry = sum / GROUP;
            *group = sum - carry * GROUP;
        }
        groups.extend((carry > 0).then_some(carry));
    }
    let highest = format!("{}{}", if small.number()? < 0.0 { "-" } else { "" }, groups.pop()? as u64);
    Some(groups.iter().rfold(highest, |text, &group| text + &format!("{:018}", group as u64)))
}

pub fn is_numeric(value: Value) -> bool {
    value.number().is_some() || value.object().is_some_and(|object| object.hidden(literal!("$limbs")).is_some())
}
