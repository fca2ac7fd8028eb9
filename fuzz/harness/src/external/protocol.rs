//! What the harness and a worker say to each other, one JSON object to a line. `docs/engines.md` describes it for users.

use serde::{Deserialize, Serialize};

use super::shell;
use crate::failure::{Behaviour, Kind};

/// A worker's first line.
#[derive(Deserialize)]
pub struct Greeting {
    pub version: String,
}

#[derive(Serialize)]
pub struct EngineRequest<'a> {
    pub source: &'a str,
    /// The process gets no other program, and its reply is final.
    pub fresh: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a reply has `status` and `stdout`, or `error`")]
pub enum Reply {
    Ran {
        status: i32,
        stdout: String,
        #[serde(default)]
        stderr: String,
        /// What a tool made of the program, for the finding.
        code: Option<String>,
    },
    /// The tool itself failed, so the program did not run.
    Failed { error: String },
}

impl EngineRequest<'_> {
    pub fn line(&self) -> String {
        let json = serde_json::to_string(self).expect("a string and a flag have a JSON form");
        // JSON allows these two as they are, but some readers of lines stop at them.
        json.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029") + "\n"
    }
}

impl From<Reply> for Behaviour {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Ran { status, stdout, stderr, .. } => {
                Self { stdout: stdout.into(), stderr, ending: shell::ending(status) }
            }
            Reply::Failed { error } => Self::broken(Kind::Crash, "the tool", error),
        }
    }
}
