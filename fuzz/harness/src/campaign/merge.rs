//! Joins the shards of a campaign into what one unsharded run would have left.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::evidence;
use super::folder::{Folder, read_summary, refusal};
use super::summary::{Finding, Shards, Summary};
use super::timeline::Timeline;
use crate::Error;

/// `inputs` is not empty. `out` may hold an earlier merge of the same campaign.
pub fn merge(inputs: &[PathBuf], out: &Path) -> Result<Summary, Error> {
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
        if let Some(known) = whole.finding_with(&finding.cause()) {
            known.count += finding.count;
        } else {
            copy_evidence(input, finding, &folder)?;
            whole.findings.push(finding.clone());
        }
    }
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

fn copy_evidence(input: &Path, finding: &Finding, folder: &Folder) -> Result<(), Error> {
    for name in evidence::FILES {
        let file = finding.folder().join(name);
        match fs::read(input.join(&file)) {
            Ok(contents) => folder.write(&file, contents)?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && name == evidence::REDUCED => {}
            Err(cause) => return Err(Error::file("read", &input.join(&file))(cause)),
        }
    }
    Ok(())
}
