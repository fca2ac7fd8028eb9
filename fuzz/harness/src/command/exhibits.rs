//! From the paths on a command line to the programs that get a verdict.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::campaign::evidence::{BLAME, ORIGINAL};
use crate::campaign::finding::FINDINGS;
use crate::campaign::folder::{SUMMARY, read_summary, refusal};
use crate::variant::Setup;

/// How often a finding that was flaky must pass.
const FLAKY_ATTEMPTS: usize = 20;

/// What gets one verdict.
pub struct Exhibit {
    /// It fails if any of them does.
    pub files: Vec<PathBuf>,
    pub setup: Setup,
    /// The words of the only one to try.
    pub variant: Option<String>,
    pub attempts: usize,
    /// If it is a finding.
    pub id: Option<String>,
}

/// Findings inside a folder are replayed as they were found, unless the user says how to check them.
pub fn programs(paths: &[PathBuf], setup: &Setup, variant: Option<&str>) -> Result<Vec<Exhibit>, Error> {
    let replays = setup.flags().is_empty() && variant.is_none();
    let exhibit = |file| Exhibit {
        files: vec![file],
        setup: setup.clone(),
        variant: variant.map(Into::into),
        attempts: 1,
        id: None,
    };
    let mut exhibits = Vec::new();
    for path in paths {
        let kind = path.metadata().map_err(Error::file("read", path))?.file_type();
        if kind.is_file() {
            fs::File::open(path).map_err(Error::file("read", path))?;
        }
        let (mut folders, mut found) =
            if kind.is_dir() { (vec![path.clone()], Vec::new()) } else { (Vec::new(), vec![exhibit(path.clone())]) };
        while let Some(folder) = folders.pop() {
            if replays && let Some(findings) = findings_in(&folder)? {
                found.extend(findings);
            } else {
                let (inner, files) = list(&folder).map_err(Error::file("read", &folder))?;
                folders.extend(inner);
                found.extend(files.into_iter().map(exhibit));
            }
        }
        if found.is_empty() {
            return Err(refusal(path, "holds no program"));
        }
        found.sort_by(|a, b| a.files.cmp(&b.files));
        exhibits.extend(found);
    }
    Ok(exhibits)
}

/// Each folder is a campaign's, its `findings`, or one of those.
pub fn findings(folders: &[PathBuf]) -> Result<Vec<Exhibit>, Error> {
    let mut exhibits = Vec::new();
    for folder in folders {
        match findings_in(folder)? {
            Some(findings) => exhibits.extend(findings),
            None => _ = read_summary(folder)?,
        }
    }
    Ok(exhibits)
}

/// `None` if the folder holds no findings of a campaign.
fn findings_in(folder: &Path) -> Result<Option<Vec<Exhibit>>, Error> {
    let real = folder.canonicalize().map_err(Error::file("read", folder))?;
    let is_campaign = |path: &Path| path.join(SUMMARY).is_file() && path.join(FINDINGS).is_dir();
    let Some(campaign) = real.ancestors().take(3).find(|path| is_campaign(path)) else { return Ok(None) };
    let summary = read_summary(campaign)?;
    let mut exhibits = Vec::new();
    for finding in &summary.findings {
        let home = campaign.join(finding.folder());
        let Ok(below) = home.strip_prefix(&real) else { continue };
        let (home, reproducer) = (folder.join(below), finding.reproducer.file_name().unwrap_or_default());
        // A fix may mend the reduced program and not the one that it came from.
        let original = Some(home.join(ORIGINAL)).filter(|original| reproducer != ORIGINAL && original.is_file());
        let is_flaky = fs::read_to_string(home.join(BLAME)).is_ok_and(|blame| blame.contains("failure is flaky"));
        fs::metadata(home.join(reproducer)).map_err(Error::file("read", &home.join(reproducer)))?;
        exhibits.push(Exhibit {
            files: [home.join(reproducer)].into_iter().chain(original).collect(),
            setup: summary.setup_of(finding)?,
            variant: Some(finding.variant.clone()).filter(|words| !words.is_empty()),
            attempts: if is_flaky { FLAKY_ATTEMPTS } else { 1 },
            id: Some(finding.id.clone()),
        });
    }
    Ok(Some(exhibits).filter(|exhibits| !exhibits.is_empty()))
}

pub fn is_program_name(name: &str) -> bool {
    [".js", ".mjs", ".ts", ".mts"].iter().any(|extension| name.ends_with(extension))
}

/// The folders and the programs in a folder. Links to folders, hidden entries and packages are passed over.
fn list(folder: &Path) -> std::io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut folders, mut programs) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name == "node_modules" || name.ends_with(".d.ts") {
            continue;
        } else if entry.file_type()?.is_dir() {
            folders.push(entry.path());
        } else if is_program_name(&name) {
            programs.push(entry.path());
        }
    }
    Ok((folders, programs))
}

/// At any depth, sorted.
pub fn programs_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let (mut folders, mut programs) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let (inner, files) = list(&folder)?;
        folders.extend(inner);
        programs.extend(files);
    }
    programs.sort();
    Ok(programs)
}
