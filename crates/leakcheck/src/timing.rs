//! Timing statistics in the manner of dudect. They are advisory: a busy machine can raise them.
//!
//! Two classes of input are timed in random order, and Welch's t compares the means. It is about
//! standard normal if the time does not depend on the class.

use std::hint::black_box;
use std::time::Instant;

use codekem::{Algorithm, Backend};

use crate::generator::Generator;
use crate::scenarios::Scenario;

const SAMPLES: usize = 20_000;
/// Chance alone almost never gives a larger |t|.
const THRESHOLD: f64 = 4.5;

/// The t of largest size, over the samples below each of several quantiles, since slow outliers
/// would drown a small difference.
fn measure(
    rng: &mut Generator,
    mut input: impl FnMut(bool) -> Vec<u8>,
    run: impl Fn(&[u8]),
) -> f64 {
    // All inputs are made first, and lie in the order of their use, so both classes are cached alike.
    let classes: Vec<bool> = rng.bytes(SAMPLES).iter().map(|byte| byte & 1 == 1).collect();
    let inputs: Vec<u8> = classes.iter().flat_map(|&class| input(class)).collect();
    let mut samples = Vec::with_capacity(SAMPLES);
    for (input, class) in inputs.chunks(inputs.len() / SAMPLES).zip(classes) {
        let start = Instant::now();
        run(black_box(input));
        samples.push((start.elapsed().as_nanos() as f64, class));
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let statistics = [50, 90, 99].map(|percent| {
        let [a, b] = [false, true].map(|class| {
            let times =
                samples[..SAMPLES * percent / 100].iter().filter(|sample| sample.1 == class);
            let n = times.clone().count() as f64;
            let mean = times.clone().map(|sample| sample.0).sum::<f64>() / n;
            (mean, times.map(|sample| (sample.0 - mean).powi(2)).sum::<f64>() / (n * (n - 1.0)))
        });
        ((a.0 - b.0) / (a.1 + b.1).sqrt()).abs()
    });
    statistics.into_iter().fold(0.0, f64::max)
}

/// One valid ciphertext against fresh valid ones, and fresh valid ones against invalid ones.
/// `extra` runs on each shared secret, inside the timing.
fn decapsulation(set: Algorithm, extra: fn(&[u8])) -> [f64; 2] {
    let (rng, order) = (&mut Generator::new(1), &mut Generator::new(2));
    let (public, secret) = set.generate(rng);
    let mut fresh = || public.encapsulate(rng).0.as_bytes().to_vec();
    let run = |ciphertext: &[u8]| {
        _ = black_box(secret.decapsulate(ciphertext)).map(|shared| extra(shared.as_bytes()))
    };
    let fixed = fresh();
    let first = measure(order, |class| if class { fixed.clone() } else { fresh() }, run);
    let damaged = |class| {
        let mut ciphertext = fresh();
        ciphertext[0] ^= u8::from(class);
        ciphertext
    };
    [first, measure(order, damaged, run)]
}

pub fn report(scenarios: &[Scenario], backend: Backend) -> Result<(), String> {
    let wait = |shared: &[u8]| (0..800 * u32::from(shared[0] & 1)).for_each(|i| _ = black_box(i));
    let [planted, _] = decapsulation(Algorithm::ALL[1].on(backend), wait);
    println!("|t| for a planted branch on one bit of the shared secret: {planted:.1}");
    if planted < THRESHOLD {
        return Err("the planted leak went unnoticed, so this machine is too noisy".into());
    }
    println!("|t| in decapsulation on {backend}: fixed against random, valid against invalid");
    for &scenario in scenarios {
        let Scenario::Set(set) = scenario else { continue };
        let [fixed, invalid] = decapsulation(set.on(backend), |_| {});
        // ROLLO tells its caller whether a ciphertext was valid.
        let suspect = fixed > THRESHOLD || invalid > THRESHOLD && !set.name().starts_with("rollo");
        println!(
            "{set:24} {fixed:6.1} {invalid:6.1}{}",
            if suspect { "  run this again" } else { "" }
        );
    }
    Ok(())
}
