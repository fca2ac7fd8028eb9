//! What lies outside the program: streams, files, clocks and randomness, real or made up.

use std::io::{self, BufWriter, Read, Write};
use std::time::{Duration, Instant, SystemTime};

use crate::machine::{Eval, Machine};
use crate::model::Value;
use crate::primitive::Text;
use crate::{Ambiguity, Ending, Host};

/// `ENOENT` and `EACCES`: what an isolated program gets from reading and writing a file.
const NO_SUCH_FILE: i32 = 2;
const NOT_ALLOWED: i32 = 13;
/// `EINVAL`, for a failure that has no number of its own.
const INVALID: i32 = 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Output,
    Error,
}

pub(crate) struct Streams {
    pub stdout: Vec<u8>,
    pub stderr: String,
    real_stdout: Option<BufWriter<io::Stdout>>,
    started: Instant,
    random: fastrand::Rng,
}

impl Streams {
    pub fn new(host: Host) -> Self {
        let is_real = host == Host::Real;
        Self {
            stdout: Vec::new(),
            stderr: String::new(),
            real_stdout: is_real.then(|| BufWriter::new(io::stdout())),
            started: Instant::now(),
            random: fastrand::Rng::with_seed(if is_real { fastrand::u64(..) } else { 0 }),
        }
    }

    pub fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        match (stream, &mut self.real_stdout) {
            (Stream::Output, None) => self.stdout.extend(text.bytes()),
            (Stream::Error, None) => self.stderr.push_str(text),
            (Stream::Output, Some(stdout)) => stdout.write_all(text.as_bytes())?,
            (Stream::Error, Some(stdout)) => stdout.flush().and(io::stderr().write_all(text.as_bytes()))?,
        }
        Ok(())
    }
}

impl Machine<'_> {
    pub fn output(&mut self, stream: Stream, text: &str) -> Eval<()> {
        self.spend_bytes(text.len())?;
        if stream == Stream::Output {
            self.note_output();
        }
        self.streams.write(stream, text).map_err(|error| {
            // A reader that has gone away wants no more, which is no failure.
            Ending::Exit(i32::from(error.kind() != io::ErrorKind::BrokenPipe)).into()
        })
    }

    /// The text of a file, or of standard input for 0; or else an `errno`.
    pub fn read_file(&mut self, path: &Value) -> Value {
        self.flag(Ambiguity::HostInput);
        let mut bytes = Vec::new();
        let read = match (self.options.host, path) {
            (Host::Isolated, Value::String(_)) => Err(io::Error::from_raw_os_error(NO_SUCH_FILE)),
            (_, Value::String(path)) => std::fs::read(path.to_string()),
            (Host::Isolated | Host::Captured, _) => Ok(bytes),
            (Host::Real, _) => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        };
        read.map_or_else(errno, |bytes| Value::String((*String::from_utf8_lossy(&bytes)).into()))
    }

    /// 0, or an `errno`.
    pub fn write_file(&mut self, path: &Text, text: &Text) -> Value {
        self.flag(Ambiguity::HostInput);
        let written = match self.options.host {
            Host::Isolated => Err(io::Error::from_raw_os_error(NOT_ALLOWED)),
            Host::Captured | Host::Real => std::fs::write(path.to_string(), text.to_string()),
        };
        written.map_or_else(errno, |()| 0.0.into())
    }

    /// The program's path, then its arguments.
    pub fn command_line(&mut self) -> Eval {
        let path = self.program.sources.values().next().map(|file| file.path.to_string_lossy().into_owned());
        let words = [path.unwrap_or_default()].into_iter().chain(self.options.arguments.iter().cloned());
        self.flag(Ambiguity::HostInput);
        Ok(self.new_array(words.map(|word| Some(Value::String(word.into()))))?.into())
    }

    pub fn random(&mut self) -> f64 {
        self.flag(Ambiguity::Random);
        self.streams.random.f64()
    }

    /// Only for a real host.
    pub fn wait_until(&mut self, milliseconds: f64) -> Eval<f64> {
        // Writing to standard error flushes standard output.
        self.output(Stream::Error, "")?;
        std::thread::sleep(
            Duration::from_secs_f64(milliseconds / 1000.0).saturating_sub(self.streams.started.elapsed()),
        );
        Ok(self.streams.started.elapsed().as_secs_f64() * 1000.0)
    }

    /// See [`Service::Clock`](playc_syntax::Service::Clock). Time since the start stands in for processor time.
    pub fn clock(&mut self, clock: u32) -> f64 {
        self.flag(Ambiguity::Clock);
        let microseconds = match self.options.host {
            Host::Isolated => self.record.fuel.steps as f64,
            _ if clock == 0 => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as f64,
            _ => self.streams.started.elapsed().as_micros() as f64,
        } + self.services.waited * 1000.0;
        match clock {
            0 => (microseconds / 1000.0).floor(),
            1 => microseconds / 1000.0,
            _ => microseconds,
        }
    }
}

fn errno(error: io::Error) -> Value {
    f64::from(error.raw_os_error().unwrap_or(INVALID)).into()
}
