//! What a caller chooses about a compilation.

use crate::Error;
use crate::opt::{self, Pass, Settings};
use crate::x64;

/// The default is `-O2`, with types checked. Each field matches a flag of the `playc` command.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub level: Level,
    /// The names of passes to leave out.
    pub without: Vec<String>,
    /// Skip the type checker.
    pub no_check: bool,
    /// Let rules waive their conditions on NaN, infinities, -0 and rounding.
    pub fast_math: bool,
    /// Collect [`Compilation::remarks`](crate::Compilation::remarks).
    pub remarks: bool,
    /// Make only this many transformations.
    pub opt_limit: Option<usize>,
    /// Verify after every pass, and make the program assert stamps and escape verdicts as it runs.
    pub checked: bool,
    /// Make the program end with a line of counts on standard error.
    pub stats: bool,
    /// Put the C library into the executable.
    pub link_statically: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// No pass runs.
    O0,
    #[default]
    O2,
}

impl Options {
    /// The passes to run, in order.
    pub(crate) fn steps(&self) -> Result<Vec<Pass>, Error> {
        if let Some(unknown) = self.without.iter().find(|name| opt::find_pass(name).is_none()) {
            return Err(Error::UnknownPass(unknown.clone()));
        }
        let wanted = |pass: &Pass| self.level == Level::O2 && !self.without.iter().any(|name| name == pass.name);
        Ok(opt::schedule().into_iter().filter(wanted).collect())
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings {
            fast_math: self.fast_math,
            checked: self.checked,
            remarks: self.remarks,
            limit: self.opt_limit,
            ..Settings::default()
        }
    }

    pub(crate) fn back_end(&self) -> x64::Options {
        x64::Options {
            prefix: "program".into(),
            checked: self.checked,
            stats: self.stats,
            stress: false,
            debug_info: true,
            ..Default::default()
        }
    }
}
