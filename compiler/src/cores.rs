//! The threads that the stages of one compilation share.

use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Its copies have the same threads, which start when they are first wanted.
#[derive(Clone, Debug, Default)]
pub struct Cores(Arc<OnceLock<Option<ThreadPool>>>);

impl Cores {
    /// `None` if a limit on processes or on memory leaves no room for threads.
    pub fn pool(&self) -> Option<&ThreadPool> {
        self.0.get_or_init(|| ThreadPoolBuilder::new().build().ok()).as_ref()
    }
}
