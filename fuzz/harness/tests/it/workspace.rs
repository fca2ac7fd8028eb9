//! A folder to run playfuzz in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A shell command, with playfuzz on its `PATH`.
    pub fn shell(&self, script: &str) -> Command {
        let binaries = PathBuf::from(env!("CARGO_BIN_EXE_playfuzz")).with_file_name("");
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).env("PATH", path).current_dir(&self.0);
        command
    }

    /// Gives both streams of a shell command, which must end with `status`.
    #[track_caller]
    pub fn run(&self, script: &str, status: i32) -> String {
        let output = self.shell(script).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(status), "{script}\n{text}");
        text
    }

    #[track_caller]
    pub fn expect(&self, script: &str, status: i32, message: &str) {
        let text = self.run(script, status);
        assert!(text.contains(message), "{script}\n{text}");
    }
}
