//! `playfuzz faults`.

use playc::internals::tuning::{Threshold, all_thresholds};

use super::print;
use crate::Error;
use crate::fault::{FAULTS, Fault, MODELLED, survey};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Faults {
    /// Show what share of N generated programs each affects, waivers apart
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    survey: Option<u64>,
    /// List instead the thresholds that a variant can set, with the usual size and the range of each
    #[arg(long)]
    thresholds: bool,
}

pub fn faults(arguments: &Faults) -> Result<u8, Error> {
    if arguments.thresholds {
        let row =
            |Threshold { name, usual, range }: &Threshold| format!("{:<40} {usual:>8}  {range:?}\n", name.to_string());
        return print(&all_thresholds().iter().copied().map(row).collect::<String>()).map(|()| 0);
    }
    let row = |fault: &Fault, note: &str| format!("{:<24} {:<15} {note}\n", fault.name, fault.place());
    let rows: String = match arguments.survey {
        None => FAULTS.iter().map(|fault| row(fault, fault.summary)).collect(),
        Some(programs) => {
            let note = |reach: survey::Reach| {
                format!("{:5.1}% {:2} causes", 100.0 * reach.programs as f64 / programs as f64, reach.causes.len())
            };
            MODELLED.iter().zip(survey::survey(programs)?).map(|(fault, reach)| row(fault, &note(reach))).collect()
        }
    };
    print(&rows).map(|()| 0)
}
