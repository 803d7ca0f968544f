//! Reruns the two timing experiments of Strenzke's paper, with its n = 512 and t = 33.
//!
//! `cargo run --release -p codekem-rootfind --example timing -- FOLDER` prints a test statistic for
//! each method, and draws `root-finding-weight.svg` and `root-finding-scan.svg` in the folder.

mod decoder;
mod plot;
mod statistics;

use std::error::Error;
use std::hint::black_box;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

use codekem_rootfind::{Backend, Finder, Gf, Method, gray_code};
use codekem_testkit::FastRng;
use plot::{Figure, Panel};
use statistics::{correlation_t, midmean, quantile, welch_t};

/// GF(2¹⁰), because in any smaller field the FFT is Horner's rule. The support is its lower half.
const MODULUS: u32 = 0x409;
const N: usize = 512;
const T: usize = 33;
const WEIGHTS: RangeInclusive<usize> = 20..=40;
const WORDS_PER_WEIGHT: usize = 100;

type F = Gf<MODULUS>;
/// An error locator, padded to degree t.
type Locator = [F; T + 1];

/// Each locator's typical time in µs. Every round takes the locators in a fresh random order, so
/// that drift in the machine's speed is not mistaken for a leak.
fn time(method: Method, locators: &[Locator], rounds: usize, rng: &mut FastRng) -> Vec<f64> {
    let finder = Finder::new(method).with_support(gray_code().take(N));
    let mut samples = vec![Vec::with_capacity(rounds); locators.len()];
    for _ in 0..rounds {
        // Laid out in that order too, so that a locator's address says nothing about it.
        let order = rng.permutation(locators.len());
        let shuffled: Vec<_> = order.iter().map(|&i| locators[i]).collect();
        let time_one = |locator: &Locator| {
            let start = Instant::now();
            let _roots = black_box(finder.roots(black_box(locator)));
            start.elapsed().as_secs_f64() * 1e6
        };
        let times: Vec<_> = shuffled.iter().map(time_one).collect();
        order.into_iter().zip(times).for_each(|(i, time)| samples[i].push(time));
    }
    samples.iter().map(|samples| midmean(samples)).collect()
}

/// Time against error weight. The statistics compare the lower and the higher weights with t.
fn weight_experiment(method: Method, locators: &[Locator], rng: &mut FastRng) -> Panel {
    let times = time(method, locators, 12, rng);
    let by_weight: Vec<_> = times.chunks(WORDS_PER_WEIGHT).collect();
    let at = |weight: usize| by_weight[weight - WEIGHTS.start()];
    let (lower, rest) = times.split_at((T - WEIGHTS.start()) * WORDS_PER_WEIGHT);
    let (exact, higher) = rest.split_at(WORDS_PER_WEIGHT);
    Panel {
        method,
        statistics: vec![welch_t(lower, exact), welch_t(higher, exact)],
        line: WEIGHTS.map(|w| (w as f64, quantile(at(w), 0.5))).collect(),
        bars: WEIGHTS.map(|w| (quantile(at(w), 0.05), quantile(at(w), 0.95))).collect(),
    }
}

/// Time against the last error's position. Two separate scans correlate only if the position
/// matters, whatever the shape of the dependence.
fn scan_experiment(method: Method, scan: &[(usize, Locator)], rng: &mut FastRng) -> Panel {
    let (positions, locators): (Vec<usize>, Vec<Locator>) = scan.iter().copied().unzip();
    let [first, second] = [(); 2].map(|()| time(method, &locators, 100, rng));
    Panel {
        method,
        statistics: vec![correlation_t(&first, &second)],
        line: (0..scan.len())
            .map(|i| (positions[i] as f64, first[i].midpoint(second[i])))
            .collect(),
        bars: Vec::new(),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the plots")?);
    std::fs::create_dir_all(&folder)?;
    let rng = &mut FastRng(1);

    let weights = WEIGHTS.flat_map(|weight| [weight; WORDS_PER_WEIGHT]);
    let by_weight: Vec<_> =
        weights.map(|weight| decoder::locator(&rng.permutation(N)[..weight], rng)).collect();
    let fixed = &rng.permutation(N)[..T - 1];
    let free = (0..N).filter(|position| !fixed.contains(position));
    let scan: Vec<_> =
        free.map(|last| (last, decoder::locator(&[fixed, &[last]].concat(), rng))).collect();

    println!("Back end: {}. A statistic beyond ±4.5 is evidence of a leak.\n", Backend::best());
    println!("| Method | Weight below t | Weight above t | Support scan |");
    println!("| --- | ---: | ---: | ---: |");
    let (mut weight_panels, mut scan_panels) = (Vec::new(), Vec::new());
    for &method in Method::ALL {
        let weight = weight_experiment(method, &by_weight, rng);
        let scan = scan_experiment(method, &scan, rng);
        let cells = weight.statistics.iter().chain(&scan.statistics).map(|t| format!(" {t:.1} |"));
        println!("| `{method}` |{}", cells.collect::<String>());
        weight_panels.push(weight);
        scan_panels.push(scan);
    }

    let title = "Time in µs against error weight: median, 5th and 95th percentile";
    Figure { title, x: 19.0..41.0, y: 0.0..2.0, panels: weight_panels }
        .draw(&folder.join("root-finding-weight.svg"))?;
    let title = "Time in µs against the position of the last error";
    Figure { title, x: 0.0..N as f64, y: 0.94..1.06, panels: scan_panels }
        .draw(&folder.join("root-finding-scan.svg"))
}
