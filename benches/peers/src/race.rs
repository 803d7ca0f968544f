//! Timing by turns, so that a change in the machine's speed touches every entrant alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use codekem_testkit::FastRng;

const ROUNDS: u64 = 15;
const TURN: Duration = Duration::from_millis(3);

/// How turns become one time.
#[derive(Clone, Copy)]
pub enum Method {
    /// The median turn, where each is a mean over a few milliseconds with warm caches.
    Median,
    /// The mean of one run on each seed, for work that depends on the seed.
    MeanOverSeeds,
}

pub struct Entrant<'a> {
    pub name: &'static str,
    pub method: Method,
    run: Box<dyn Fn(&mut FastRng) + 'a>,
}

impl<'a> Entrant<'a> {
    pub fn new<T>(name: &'static str, run: impl Fn(&mut FastRng) -> T + 'a) -> Self {
        Self { name, method: Method::Median, run: Box::new(move |rng| drop(black_box(run(rng)))) }
    }

    fn mean_of(&self, count: u32, rng: &mut FastRng) -> Duration {
        let start = Instant::now();
        (0..count).for_each(|_| (self.run)(rng));
        start.elapsed() / count
    }

    fn turn(&self, rng: &mut FastRng) -> Duration {
        let first = self.mean_of(1, rng);
        if first > TURN || matches!(self.method, Method::MeanOverSeeds) {
            return first;
        }
        let count = TURN.as_nanos() / self.mean_of(1, rng).as_nanos();
        self.mean_of(count.max(1) as u32, rng)
    }

    fn summarise(&self, mut turns: Vec<Duration>) -> Duration {
        turns.sort();
        match self.method {
            Method::Median => turns[turns.len() / 2],
            Method::MeanOverSeeds => turns.iter().sum::<Duration>() / turns.len() as u32,
        }
    }
}

/// Each entrant's time. All get the same seed in each round.
pub fn race(entrants: &[Entrant]) -> Vec<Duration> {
    let mut turns = vec![Vec::new(); entrants.len()];
    for round in 0..ROUNDS {
        for (entrant, turns) in entrants.iter().zip(&mut turns) {
            turns.push(entrant.turn(&mut FastRng(round)));
        }
    }
    entrants.iter().zip(turns).map(|(entrant, turns)| entrant.summarise(turns)).collect()
}
