//! A campaign's progress over time: the one part of its summary that the seed does not decide.

use serde::{Deserialize, Serialize};

/// Beyond this many, every second point is dropped.
const MOST_POINTS: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timeline(Vec<Point>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Point {
    /// Time during which the campaign ran, over all resumptions.
    pub seconds: f64,
    pub programs: u64,
    /// Programs that failed.
    pub failures: u64,
}

impl Timeline {
    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn seconds(&self) -> f64 {
        self.0.last().map_or(0.0, |point| point.seconds)
    }

    /// The last point is always the latest, and the others stay evenly spread.
    pub fn record(&mut self, point: Point) {
        if let [.., before, last] = self.0[..]
            && last.seconds - before.seconds < point.seconds / MOST_POINTS as f64
        {
            self.0.pop();
        }
        if self.0.len() == MOST_POINTS {
            self.0 = self.0.iter().copied().step_by(2).collect();
        }
        self.0.push(point);
    }

    /// That of shards which all started at once.
    pub fn side_by_side(timelines: &[&Self]) -> Self {
        let mut times: Vec<f64> = timelines.iter().flat_map(|each| &each.0).map(|point| point.seconds).collect();
        times.sort_by(f64::total_cmp);
        let mut sum = Self::default();
        for seconds in times {
            let latest = timelines.iter().filter_map(|each| each.0.iter().rfind(|point| point.seconds <= seconds));
            let (programs, failures) =
                latest.fold((0, 0), |sum, point| (sum.0 + point.programs, sum.1 + point.failures));
            sum.record(Point { seconds, programs, failures });
        }
        sum
    }
}
