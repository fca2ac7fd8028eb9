//! `playfuzz faults`.

use std::time::Duration;

use playc::internals::tuning::{Condition, Threshold, all_conditions, all_thresholds};

use super::{print, tell};
use crate::Error;
use crate::fault::survey::{WaiverCatch, WaiverFate, WaiverSurvey};
use crate::fault::{FAULTS, Fault, MODELLED, reach};

#[derive(clap::Args)]
pub struct Faults {
    /// Show what share of N generated programs each affects, waivers apart
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), group = "instead")]
    survey: Option<u64>,
    /// Show how much processor time a default campaign takes to catch each waiver, up to this much, such as 60s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, group = "instead")]
    waivers: Option<Duration>,
    /// The seed of that campaign
    #[arg(long, value_name = "S", default_value_t = 1, requires = "waivers")]
    seed: u64,
    /// Only the waivers whose PASS/NAME starts with one of these
    #[arg(long, value_name = "PREFIX,..", value_delimiter = ',', requires = "waivers")]
    only: Vec<String>,
    /// List the thresholds that a variant can set, each with its usual size and its range
    #[arg(long, group = "instead")]
    thresholds: bool,
}

pub fn faults(arguments: &Faults) -> Result<u8, Error> {
    let text = match *arguments {
        Faults { survey: Some(programs), .. } => shares_affected(programs)?,
        Faults { waivers: Some(limit), seed, ref only, .. } => times_to_catch(&chosen(only)?, seed, limit)?,
        Faults { thresholds: true, .. } => all_thresholds().iter().copied().map(threshold_row).collect(),
        _ => FAULTS.iter().map(|fault| fault_row(fault, fault.summary)).collect(),
    };
    print(&text).map(|()| 0)
}

fn fault_row(fault: &Fault, note: &str) -> String {
    format!("{:<24} {:<15} {note}\n", fault.name, fault.place())
}

fn threshold_row(Threshold { name, usual, range }: &Threshold) -> String {
    format!("{:<40} {usual:>10}  {range:?}\n", name.to_string())
}

fn shares_affected(programs: u64) -> Result<String, Error> {
    let note = |reach: reach::Reach| {
        format!("{:5.1}% {:2} causes", 100.0 * reach.programs as f64 / programs as f64, reach.causes.len())
    };
    Ok(MODELLED.iter().zip(reach::measure(programs)?).map(|(fault, reach)| fault_row(fault, &note(reach))).collect())
}

fn chosen(prefixes: &[String]) -> Result<Vec<&'static Condition>, Error> {
    let starts_with = |condition: &Condition, prefix: &str| {
        condition.name.to_string().starts_with(prefix.trim_start_matches("waive:"))
    };
    if let Some(idle) = prefixes.iter().find(|prefix| !all_conditions().iter().any(|each| starts_with(each, prefix))) {
        return Err(Error::Usage(format!("no waiver starts with `{idle}`; `playfuzz faults` lists them")));
    }
    let is_chosen = |each: &&Condition| prefixes.is_empty() || prefixes.iter().any(|prefix| starts_with(each, prefix));
    Ok(all_conditions().iter().copied().filter(is_chosen).collect())
}

fn times_to_catch(waivers: &[&'static Condition], seed: u64, limit: Duration) -> Result<String, Error> {
    let announce =
        |waiver: &Condition, catch: WaiverCatch| tell(&format!("caught {} after {:.1?}", waiver.name, catch.after));
    let WaiverSurvey { fates, programs, failing, .. } = WaiverSurvey::run(waivers, seed, limit, announce)?;
    let row = |(waiver, fate): (&&Condition, &WaiverFate)| {
        let (time, note) = match *fate {
            WaiverFate { catch: Some(WaiverCatch { after, program, kind }), .. } => {
                (format!("{:.1}", after.as_secs_f64()), format!("{kind} in program {program}"))
            }
            WaiverFate { chances: 0, .. } => ("-".into(), "never the only one to fail".into()),
            WaiverFate { chances, .. } => ("-".into(), format!("no harm in {chances} comparison(s)")),
        };
        format!("waive:{:<56} {time:>5}  {note}\n", waiver.name.to_string())
    };
    let mut catches: Vec<WaiverCatch> = fates.values().filter_map(|fate| fate.catch).collect();
    catches.retain(|catch| catch.after <= limit);
    catches.sort_by_key(|catch| catch.after);
    // A waiver that was not caught counts as slower than all that were.
    let median = catches.get(fates.len() / 2).map_or(format!("over {limit:?}"), |it| format!("{:.1?}", it.after));
    let (all, caught) = (fates.len(), catches.len());
    let by_compiler = catches.iter().filter(|catch| catch.is_by_compiler()).count();
    let mut text: String = fates.iter().map(row).collect();
    text += &format!(
        "\nSeed {seed}, {programs} programs: {caught} of {all} caught ({:.1}%), {by_compiler} of them by the compiler's \
         own checks; median {median}\n",
        100.0 * caught as f64 / all as f64,
    );
    text.extend(failing.iter().map(|seed| format!("The program of seed {seed} fails without any waiver.\n")));
    Ok(text)
}
