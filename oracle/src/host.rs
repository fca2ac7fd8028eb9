//! What lies outside the program: streams, the environment, clocks and randomness, real or made up.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant, SystemTime};

use crate::machine::{Eval, Machine};
use crate::model::Value;
use crate::{Ambiguity, Host};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Output,
    Error,
}

pub(crate) struct Streams {
    pub stdout: Vec<u8>,
    pub stderr: String,
    real_stdout: Option<BufWriter<io::Stdout>>,
    /// The `errno` of the last write to it that failed.
    error: i32,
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
            error: 0,
            started: Instant::now(),
            random: fastrand::Rng::with_seed(if is_real { fastrand::u64(..) } else { 0 }),
        }
    }

    /// A write that fails is dropped.
    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        let written = match (stream, &mut self.real_stdout) {
            (Stream::Output, None) => self.stdout.write_all(bytes),
            (Stream::Error, None) => return self.stderr.push_str(&String::from_utf8_lossy(bytes)),
            (Stream::Output, Some(stdout)) => stdout.write_all(bytes),
            (Stream::Error, Some(stdout)) => {
                let flushed = stdout.flush();
                _ = io::stderr().write_all(bytes);
                flushed
            }
        };
        self.error = written.err().and_then(|error| error.raw_os_error()).unwrap_or(self.error);
    }

    pub fn report(&mut self, message: &str) {
        self.write(Stream::Error, message.as_bytes());
    }
}

impl Machine<'_> {
    pub fn output(&mut self, stream: Stream, text: impl AsRef<[u8]>) -> Eval<()> {
        self.spend_bytes(text.as_ref().len())?;
        if stream == Stream::Output {
            self.note_output();
        }
        self.streams.write(stream, text.as_ref());
        Ok(())
    }

    pub fn flush(&mut self) -> Value {
        self.streams.write(Stream::Error, b"");
        f64::from(std::mem::take(&mut self.streams.error)).into()
    }

    pub fn environment(&mut self) -> Value {
        self.flag(Ambiguity::HostInput);
        let variables = std::env::vars_os().filter(|_| self.options.host != Host::Isolated);
        let entry = |(name, value): (OsString, OsString)| format!("{}={}\0", name.display(), value.display());
        Value::String(variables.map(entry).collect::<String>().into())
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
