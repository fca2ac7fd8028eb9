//! What a generated program can use.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    Arithmetic,
}

impl Feature {
    pub const ALL: &[Feature] = &[Feature::Arithmetic];

    pub fn name(self) -> &'static str {
        "arithmetic"
    }
}
