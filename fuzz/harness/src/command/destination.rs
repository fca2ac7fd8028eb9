//! Where `playfuzz reduce` puts its result.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{print, tell};
use crate::Error;
use crate::campaign::folder::replace;
use crate::reduce::encoding::encode;
use crate::reduce::script::Modules;

/// A file holds the best so far at every moment. A device or a pipe gets only the result.
pub struct Destination {
    path: PathBuf,
    is_stream: bool,
    is_standard_output: bool,
    /// The files that it has put into the folder for imports, with their texts.
    written: Mutex<BTreeMap<PathBuf, String>>,
}

impl Destination {
    pub fn new(output: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let is_standard_output = identity(output).is_some_and(|it| Some(it) == identity(Path::new("/dev/stdout")));
        if identity(output).is_some_and(|output| inputs.iter().any(|input| identity(input) == Some(output))) {
            return Err(Error::Usage(format!("{} is part of the input; give -o another file", output.display())));
        } else if output.is_dir() {
            return Err(Error::Usage(format!("{} is a folder; give -o a file", output.display())));
        } else if is_standard_output || output.exists() && !output.is_file() {
            return Ok(Self { path: output.into(), is_stream: true, is_standard_output, written: Mutex::default() });
        }
        let path = output.canonicalize().or_else(|_| std::path::absolute(output));
        let path = path.map_err(Error::file("write", output))?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::file("write", output))?;
        let this = Self { path, is_stream: false, is_standard_output, written: Mutex::default() };
        match this.imports().canonicalize() {
            Ok(folder) if inputs.iter().any(|input| input.starts_with(&folder)) => {
                Err(Error::Usage(format!("{} holds part of the input; give -o another file", folder.display())))
            }
            _ => Ok(this),
        }
    }

    pub fn update(&self, text: &str) -> Result<(), Error> {
        if self.is_stream {
            Ok(())
        } else {
            replace(&self.path, &encode(text), self.path.parent().unwrap_or(&self.path))
        }
    }

    pub fn finish(&self, text: &str) -> Result<(), Error> {
        let written = match (self.is_standard_output, self.is_stream) {
            (true, _) => io::stdout().write_all(&encode(text)).and_then(|()| io::stdout().flush()),
            (false, true) => fs::write(&self.path, encode(text)),
            (false, false) => return self.update(text),
        };
        written.map_err(Error::file("write", &self.path))
    }

    /// Prints what is to be said about the result, but never into it.
    pub fn report(&self, text: &str) -> Result<(), Error> {
        if !self.is_standard_output {
            return print(text);
        }
        tell(text.trim_end());
        Ok(())
    }

    /// A program of several files goes, as it was tested, into a folder beside the output, whose imports point there.
    pub fn update_modules(&self, modules: &Modules) -> Result<(), Error> {
        if self.is_stream {
            return Ok(());
        }
        let (folder, reached, mut entry) = (self.imports(), modules.reached(), modules.entry().text.to_string());
        let (mut written, mut files) = (self.written.lock().expect("no holder panics"), BTreeMap::new());
        for module in reached.iter().filter(|_| reached.len() > 1) {
            let file = folder.join(modules.relative(module));
            if written.get(&file) != Some(&module.text) {
                replace(&file, &encode(&module.text), folder.parent().unwrap_or(&folder))?;
            }
            files.insert(file, module.text.clone());
        }
        if reached.len() > 1 {
            let home = Path::new(".").join(folder.file_name().unwrap_or_default());
            let home = home.join(modules.relative(modules.entry())).with_file_name("");
            let home = home.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"").replace('\'', "\\'");
            for (specifier, _) in modules.entry().imports.iter().rev() {
                let rest = entry[specifier.clone()].trim_start_matches("./").to_owned();
                entry.replace_range(specifier.clone(), &format!("{home}{rest}"));
            }
        }
        self.update(&entry)?;
        let stale = std::mem::replace(&mut *written, files);
        for file in stale.keys().filter(|&file| !written.contains_key(file)) {
            fs::remove_file(file).map_err(Error::file("remove", file))?;
            // Only an empty folder goes.
            _ = file.ancestors().skip(1).take_while(|it| it.starts_with(&folder)).try_for_each(fs::remove_dir);
        }
        Ok(())
    }

    /// Gives the folder of the imports, if there is one.
    pub fn finish_modules(&self, modules: &Modules) -> Result<Option<PathBuf>, Error> {
        let reached = modules.reached();
        if !self.is_stream {
            self.update_modules(modules)?;
            return Ok((reached.len() > 1).then(|| self.imports()));
        }
        let imports = reached[1..].iter().map(|module| format!("\n// {}\n{}", module.path.display(), module.text));
        self.finish(&(modules.entry().text.to_string() + &imports.collect::<String>())).map(|()| None)
    }

    /// Its name means the same in a path and in a URL, which is what Node takes a specifier for.
    fn imports(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.path.with_file_name(name.replace(['%', '?', '#', '`', '\\', '\n'], "_") + ".imports")
    }
}
