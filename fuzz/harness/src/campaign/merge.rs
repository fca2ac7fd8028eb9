//! Joins the shards of a campaign into what one unsharded run would have left.

use std::path::{Path, PathBuf};

use super::folder::{Folder, read_summary, refusal};
use super::known::Known;
use super::stints::Stints;
use super::summary::{Shards, Summary};
use super::timeline::Timeline;
use crate::Error;
use crate::mutate::kept::Kept;

/// `inputs` is not empty. `out` may hold an earlier merge of the same campaign.
pub fn merge(inputs: &[PathBuf], out: &Path, known: &Known) -> Result<Summary, Error> {
    let parts = inputs.iter().map(|input| read_summary(input)).collect::<Result<Vec<_>, _>>()?;
    let shards = Shards { count: parts[0].shards.count, held: [].into(), merged: true };
    let mut whole = Summary::new(parts[0].campaign.clone(), shards);
    for (input, part) in inputs.iter().zip(&parts) {
        check_belongs(input, part, &whole)?;
        if let Some(index) = part.shards.held.iter().find(|&&index| !whole.shards.held.insert(index)) {
            return Err(refusal(input, &format!("holds shard {index}/{}, which was given before", whole.shards.count)));
        }
        whole.count(&part.tally, part.executions);
    }
    whole.builds = Stints::joined(parts.iter().map(|part| &part.builds));
    whole.cut_short = parts.iter().any(|part| part.cut_short);
    whole.timeline = Timeline::side_by_side(&parts.iter().map(|part| &part.timeline).collect::<Vec<_>>());

    let (folder, earlier) = Folder::claim(out)?;
    match earlier {
        Some(earlier) if earlier.shards.merged => check_belongs(out, &earlier, &whole)?,
        Some(earlier) => return Err(refusal(out, &format!("holds {}; merge into a new folder", earlier.shards))),
        // An empty summary marks the folder as a merge's, should this one be cut short.
        None => folder.save(&Summary::new(whole.campaign.clone(), Shards { held: [].into(), ..whole.shards }))?,
    }
    let found = inputs.iter().zip(&parts).flat_map(|(input, part)| part.findings.iter().map(move |each| (input, each)));
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(_, finding)| finding.program);
    for (input, finding) in found {
        if let Some(same) = whole.finding(&finding.id) {
            same.absorb(finding);
        } else {
            folder.copy_in(&input.join(finding.folder()), &finding.folder())?;
            whole.findings.push(finding.clone());
        }
    }
    let mut kept = Kept::default();
    for input in inputs {
        kept.join(&Kept::of_campaign(input)?);
    }
    if kept.signals() > 0 {
        kept.save(&folder)?;
    }
    known.mark(&mut whole);
    folder.save(&whole)?;
    Ok(whole)
}

fn check_belongs(path: &Path, part: &Summary, whole: &Summary) -> Result<(), Error> {
    let (own, wanted) = (part.shards.count, whole.shards.count);
    let other_split = || (own != wanted).then(|| format!("its number of shards is {own}, not {wanted}"));
    match part.campaign.difference_from(&whole.campaign).or_else(other_split) {
        Some(difference) => Err(refusal(path, &format!("belongs to another campaign: {difference}"))),
        None => Ok(()),
    }
}
