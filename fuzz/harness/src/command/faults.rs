//! `playfuzz faults`.

use super::print;
use crate::Error;
use crate::fault::{Damage, FAULTS, Fault, survey};

pub fn faults(programs: Option<u64>) -> Result<u8, Error> {
    let notes: Vec<String> = match programs {
        None => FAULTS.iter().map(|fault| fault.summary.into()).collect(),
        Some(programs) => {
            let note = |reach: &survey::Reach| {
                format!("{:5.1}% {:2} causes", 100.0 * reach.programs as f64 / programs as f64, reach.causes.len())
            };
            survey::survey(programs)?.iter().map(note).collect()
        }
    };
    let row = |(fault, note): (&&Fault, String)| {
        let place = if let Damage::Pass { after, .. } = fault.damage { after } else { "x64" };
        format!("{:<24} {place:<15} {note}\n", fault.name)
    };
    print(&FAULTS.iter().zip(notes).map(row).collect::<String>()).map(|()| 0)
}
