//! A finished program, before it takes the form of one JavaScript file or of several other files.

use std::collections::BTreeSet;

use crate::dice::Dice;
use crate::modules::Linker;
use crate::{Audience, Feature, File, Generated, printer, twin};

const TYPESCRIPT: [Feature; 3] = [Feature::TypeSyntax, Feature::Enums, Feature::ParameterProperties];

pub(crate) struct Draft {
    /// The text of each module, in both readings.
    pub modules: Vec<String>,
    pub helpers: Vec<String>,
    pub features: BTreeSet<Feature>,
    pub audience: Audience,
    /// For the forms of imports and exports.
    pub dice: Dice,
}

impl Draft {
    pub fn generated(&self) -> Generated {
        let source = twin::javascript(&self.modules.join("\n"));
        Generated {
            source: if self.audience >= Audience::Engine { printer::with_own_printer(&source) } else { source },
            features: self.features.iter().copied().collect(),
        }
    }

    pub fn files(self) -> Option<Vec<File>> {
        let has_any = |features: &[Feature]| features.iter().any(|feature| self.features.contains(feature));
        let (read, extension): (fn(&str) -> String, _) = match has_any(&TYPESCRIPT) {
            true => (twin::typescript, "mts"),
            false if self.modules.len() > 1 => (twin::javascript, "mjs"),
            false => return None,
        };
        let may_rename = !has_any(&[Feature::FunctionNames, Feature::ObjectPrinting]);
        let helpers = self.helpers.iter().map(String::as_str).collect();
        let bodies: Vec<_> = self.modules.iter().map(|module| read(module)).collect();
        let mut files = Linker { dice: self.dice, extension, helpers, may_rename }.files(&bodies);
        if extension == "mts" {
            files.iter_mut().for_each(|file| file.text.insert_str(0, "// @ts-nocheck\n"));
        }
        Some(files)
    }
}
