//! Reads the summaries of earlier formats. Fields that are merely new have defaults instead.

use std::path::Path;

use serde_json::{Value, json};

/// `None` if it lacks something that version 1 had.
///
/// Version 1 kept an id only as the name of a folder, the seed of only a finding's first program, and one build.
pub fn from_version_1(summary: &mut Value) -> Option<()> {
    for finding in summary.get_mut("findings")?.as_array_mut()? {
        let folder = Path::new(finding.get("reproducer")?.as_str()?).parent()?;
        finding["id"] = folder.file_name()?.to_str()?.into();
        finding["seeds"] = json!([finding.get("seed")?]);
        finding["provisional"] = false.into();
    }
    let (build, shards) = (summary.get("campaign")?.get("compiler")?, summary.get("shards")?);
    let (held, count) = (shards.get("held")?.as_array()?, summary.get("programs")?.as_u64()?);
    // A merge did not record how far each shard got.
    let (first, step) = if let [only] = &held[..] { (only, shards.get("count")?) } else { (&json!(0), &json!(1)) };
    let stint = json!({ "build": build, "witness": null, "first": first, "step": step, "count": count });
    summary["builds"] = Vec::from_iter((count > 0).then_some(stint)).into();
    summary["version"] = 2.into();
    Some(())
}
