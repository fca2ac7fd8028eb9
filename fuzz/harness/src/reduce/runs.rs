//! Which of an edit's opportunities to take together.
//!
//! This is adaptive group testing. A run that is accepted doubles the next. One that is rejected is bisected down to the
//! opportunity that spoils it, and the distance to that one sets the length of the next run. So `k` spoilers among `n`
//! cost about `k log(n/k)` tests, and never many more than `n`.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Runs {
    /// Those before it have been rejected singly. Those that were taken are gone.
    start: usize,
    /// So many from `start` were rejected together, if any.
    spoilt: usize,
    /// How many have been taken since the last spoiler.
    streak: usize,
    /// How many are likely to come before the next.
    gap: usize,
}

impl Runs {
    pub fn new(first_length: usize) -> Self {
        Self { start: 0, spoilt: 0, streak: 0, gap: first_length }
    }

    /// The run to try, of `count` opportunities that there are now.
    pub fn next(self, count: usize) -> Option<Range<usize>> {
        let length = if self.spoilt > 0 { self.spoilt / 2 } else { self.gap.max(self.streak) };
        (self.start < count).then(|| self.start..count.min(self.start + length.max(1)))
    }

    pub fn accepted(self, run: &Range<usize>) -> Self {
        Self { spoilt: self.spoilt.saturating_sub(run.len()), streak: self.streak + run.len(), ..self }
    }

    pub fn rejected(self, run: &Range<usize>) -> Self {
        match run.len() {
            1 => Self { start: run.end, spoilt: 0, streak: 0, gap: self.streak.min((self.gap + self.streak) / 2) },
            spoilt => Self { spoilt, ..self },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of `0..count`, and after how many tests.
    fn thin(count: usize, is_needed: impl Fn(&usize) -> bool) -> (Vec<usize>, usize) {
        let (mut items, mut runs, mut tests) = (Vec::from_iter(0..count), Runs::new(count / 2), 0);
        while let Some(run) = runs.next(items.len()) {
            tests += 1;
            if items[run.clone()].iter().any(&is_needed) {
                runs = runs.rejected(&run);
            } else {
                runs = runs.accepted(&run);
                items.drain(run);
            }
        }
        (items, tests)
    }

    #[test]
    fn a_few_among_many_take_few_tests() {
        let needed = [3, 4_000, 70_001];
        let (left, tests) = thin(100_000, |item| needed.contains(item));
        assert_eq!(left, needed);
        assert!(tests < 120, "{tests}");
    }

    #[test]
    fn where_all_are_needed_each_takes_one_test() {
        let (left, tests) = thin(1000, |_| true);
        assert_eq!(left.len(), 1000);
        assert!(tests <= 1010, "{tests}");
    }
}
