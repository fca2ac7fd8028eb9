//! Differential fuzzing, reduction and blame for playc and other JavaScript engines.
