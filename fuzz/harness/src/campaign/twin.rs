//! A generated program again, as TypeScript or as several modules.
//!
//! The oracle shares the front end, so it cannot judge how types are erased or imports are bound. The same program as
//! one JavaScript file can.

use std::fs;

use playc_oracle::Options;
use playfuzz_generator::File;

use super::examine::{Examined, Examiner};
use super::tally::once_each;
use crate::Error;
use crate::failure::{Behaviour, Kind};
use crate::subject::{self, Rejection, Subject};

impl Examiner {
    /// Adds to what the examination of the plain program found.
    pub fn examine_twin(&self, files: &[File], expected: &Behaviour, examined: &mut Examined) -> Result<(), Error> {
        let Self { runner, .. } = self;
        let folder = tempfile::tempdir_in(&runner.scratch).map_err(Error::file("write to", &runner.scratch))?;
        for File { name, text, .. } in files {
            fs::write(folder.path().join(name), text).map_err(Error::file("write to", folder.path()))?;
        }
        let named: Vec<_> = files.iter().map(|file| (file.name.clone(), file.text.clone())).collect();
        examined.tally.extras.extend(once_each([NAME]));
        let twin = subject::parse(&folder.path().join(&files[0].name), &files[0].text)
            .and_then(|program| Subject::new(program, &Options::metered(), Some(expected.clone())));
        examined.failed = match twin {
            Ok(twin) => {
                let comparison = runner.compare(&twin, &[runner.setup.oracle(), runner.setup.optimized()])?;
                examined.executions += comparison.executions;
                comparison.failure.map(|failure| self.recorded_failure(&named, &twin, &failure)).transpose()?
            }
            Err(Rejection::Panic(panic)) => Some(self.breakdown(&named, panic)?),
            Err(refusal) => Some(self.breakdown(&named, Behaviour::broken(Kind::Refused, "parse", refusal))?),
        };
        Ok(())
    }
}

/// Among the extra tests.
pub const NAME: &str = "types and modules";
