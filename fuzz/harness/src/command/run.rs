//! `playfuzz run`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::RunArguments;
use super::{INTERRUPTED, conclude, tell};
use crate::campaign::folder::read_summary;
use crate::campaign::summary::Shard;
use crate::campaign::{Event, random_seed};
use crate::process::interrupt;
use crate::{Campaign, Error};

pub fn run(arguments: &RunArguments) -> Result<u8, Error> {
    let campaign = campaign(arguments)?;
    interrupt::catch();
    let bar = progress_bar(&campaign);
    let summary = campaign.run_observed(&mut |event| match event {
        Event::Counted(summary) => {
            let is_timed = campaign.programs.is_none();
            bar.set_position(if is_timed { summary.timeline.seconds() as u64 } else { summary.programs });
            bar.set_message(format!("{} programs, {} findings", summary.programs, summary.findings.len()));
        }
        Event::Found(finding) => bar.suspend(|| tell(&format!("program {}: {}", finding.program, finding.title()))),
    });
    bar.finish_and_clear();
    let summary = summary?;
    let status = conclude(&summary, &campaign.folder, arguments.conclusion.json)?;
    if interrupt::requested() {
        tell(&format!("Interrupted. The same command with --out {} resumes it.", campaign.folder.display()));
        return Ok(INTERRUPTED);
    } else if summary.findings.iter().any(|finding| finding.pending) {
        tell("The time ran out before all findings were reduced. The same command with more --time goes on with them.");
    }
    Ok(status)
}

fn campaign(arguments: &RunArguments) -> Result<Campaign, Error> {
    let &RunArguments { seed, programs, time, ref out, shard, no_witness, ref common, .. } = arguments;
    let (setup, known) = (common.setup(), arguments.conclusion.known()?);
    if shard.is_some_and(|shard| shard.count > 1) && seed.is_none() {
        return Err(Error::Usage("--shard needs --seed, so that all shards belong to one campaign".into()));
    }
    let corpus = arguments.kind.corpus(out.as_deref())?;
    let (seed, folder) = match out {
        Some(folder) => (seed, folder.clone()),
        None => {
            let seed = seed.unwrap_or_else(random_seed);
            (Some(seed), new_folder(seed)?)
        }
    };
    let usual = Campaign::new(folder);
    let programs = programs.or(usual.programs.filter(|_| time.is_none()));
    let shard = shard.unwrap_or(Shard::WHOLE);
    // A campaign that is resumed keeps the kind of programs that it began with.
    let earlier = read_summary(&usual.folder).map(|summary| summary.campaign.recipe.target);
    let target = earlier.unwrap_or(common.usual_target());
    let (recipe, variant, jobs) = (arguments.kind.recipe(target), arguments.variant.clone(), common.jobs());
    Ok(Campaign {
        seed,
        programs,
        time,
        jobs,
        shard,
        recipe,
        corpus,
        setup,
        variant,
        known,
        wants_witness: !no_witness,
        ..usual
    })
}

/// `playfuzz-out/SEED`, or `SEED-2` and so on if that is taken.
fn new_folder(seed: u64) -> Result<PathBuf, Error> {
    let parent = Path::new("playfuzz-out");
    fs::create_dir_all(parent).map_err(Error::file("create", parent))?;
    let mut folder = parent.join(seed.to_string());
    for attempt in 2.. {
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                folder.set_file_name(format!("{seed}-{attempt}"));
            }
            Err(cause) => return Err(Error::file("create", &folder)(cause)),
            Ok(()) => break,
        }
    }
    Ok(folder)
}

/// It draws only on a terminal.
fn progress_bar(campaign: &Campaign) -> ProgressBar {
    let programs = campaign.programs.map(|programs| campaign.shard.share_of(programs));
    let length = programs.or(campaign.time.map(|time| time.as_secs())).unwrap_or_default();
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {msg}").expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}
