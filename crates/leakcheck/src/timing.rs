//! Timing statistics in the manner of dudect. They are advisory: a busy machine can raise them.
//!
//! Two classes of input are timed in random order, and Welch's t compares the means. It is about
//! standard normal if the time does not depend on the class.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

use codekem::mceliece::Mceliece348864f;
use codekem::rootfind::{Finder, Gf, Method};
use codekem::{Algorithm, Backend};

use crate::generator::Generator;
use crate::scenarios::Scenario;

const DECAPSULATIONS: usize = 20_000;
/// Calls of under a microsecond are timed often enough to show a fraction of a cycle.
const SHORT_CALLS: usize = 1_000_000;
/// Chance alone almost never gives a larger |t|.
const THRESHOLD: f64 = 4.5;

/// How much longer the class `true` takes than the class `false`.
struct Difference {
    t: f64,
    percent: f64,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+7.3}% (t = {:6.1})", self.percent, self.t)
    }
}

/// The clearest difference among the samples below each of several quantiles, since slow outliers
/// would drown a small one.
fn measure<T>(count: usize, input: impl FnMut(bool) -> Vec<T>, run: impl Fn(&[T])) -> Difference {
    // All inputs are made first, and lie in the order of their use, so both classes are cached alike.
    let classes = Vec::from_iter(Generator::new(2).bytes(count).iter().map(|byte| byte & 1 == 1));
    let inputs: Vec<T> = classes.iter().copied().flat_map(input).collect();
    let mut samples = Vec::with_capacity(count);
    for (input, class) in inputs.chunks(inputs.len() / count).zip(classes) {
        let start = Instant::now();
        run(black_box(input));
        samples.push((start.elapsed().as_nanos() as f64, class));
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let differences = [50, 90, 99].map(|percent| {
        let [a, b] = [false, true].map(|class| {
            let times = samples[..count * percent / 100].iter().filter(|sample| sample.1 == class);
            let n = times.clone().count() as f64;
            let mean = times.clone().map(|sample| sample.0).sum::<f64>() / n;
            (mean, times.map(|sample| (sample.0 - mean).powi(2)).sum::<f64>() / (n * (n - 1.0)))
        });
        Difference { t: (b.0 - a.0) / (a.1 + b.1).sqrt(), percent: 100.0 * (b.0 / a.0 - 1.0) }
    });
    differences.into_iter().max_by(|a, b| a.t.abs().total_cmp(&b.t.abs())).expect("there are three")
}

/// One valid ciphertext against fresh valid ones, and invalid ones against fresh valid ones.
/// `extra` runs on each shared secret, inside the timing.
fn decapsulation(set: Algorithm, extra: fn(&[u8])) -> [Difference; 2] {
    let rng = &mut Generator::new(1);
    let (public, secret) = set.generate(rng);
    let mut fresh = || public.encapsulate(rng).0.as_bytes().to_vec();
    let run = |ciphertext: &[u8]| {
        _ = black_box(secret.decapsulate(ciphertext)).map(|shared| extra(shared.as_bytes()));
    };
    let fixed = fresh();
    let first = measure(DECAPSULATIONS, |class| if class { fixed.clone() } else { fresh() }, run);
    let damaged = |class| {
        let mut ciphertext = fresh();
        ciphertext[0] ^= u8::from(class);
        ciphertext
    };
    [first, measure(DECAPSULATIONS, damaged, run)]
}

/// Inputs of `len` values that are all zero, against random ones.
fn zeros<T>(len: usize, value: fn(u16) -> T, run: impl Fn(&[T])) -> Difference {
    let rng = &mut Generator::new(1);
    let input = |is_zero| {
        let bytes = if is_zero { vec![0; 2 * len] } else { rng.bytes(2 * len) };
        bytes.as_chunks().0.iter().map(|&pair| value(u16::from_le_bytes(pair))).collect()
    };
    measure(SHORT_CALLS, input, run)
}

/// A fixed run of XORs between AVX-512 registers, which hold `data` and shifts of it. Any
/// difference here is the processor's own.
#[allow(unsafe_code)]
fn bare_xors(data: &[u16]) {
    assert!(data.len() >= 38 && is_x86_feature_detected!("avx512f"));
    // SAFETY: the processor has the instructions, the loads end at byte 74, and only declared
    // registers change.
    unsafe {
        std::arch::asm!(
            ".irp a, 0,1,2,3,4,5",
            r"vmovdqu64 zmm\a, [rdi + 2 * \a]",
            ".endr",
            "2:",
            ".irp a, 0,1,2,3,4,5",
            r"vpternlogq zmm6, zmm\a, zmm0, 0x96",
            r"vpternlogq zmm7, zmm1, zmm\a, 0x96",
            r"vpxorq zmm8, zmm4, zmm\a",
            r"vpxorq zmm9, zmm\a, zmm5",
            r"vpxorq zmm10, zmm2, zmm\a",
            r"vpxorq zmm11, zmm\a, zmm3",
            r"vpxorq zmm12, zmm6, zmm\a",
            r"vpxorq zmm13, zmm\a, zmm7",
            ".endr",
            "dec ecx",
            "jnz 2b",
            in("rdi") data.as_ptr(),
            inout("ecx") 128 => _,
            clobber_abi("sysv64"),
            options(nostack, readonly)
        );
    }
}

fn root_finders(backend: Backend) {
    println!("Zeros against random data:");
    if backend.instructions().contains(&"avx512f") {
        println!("{:24} {}", "bare XORs, as a control", zeros(38, |word| word, bare_xors));
    }
    for &method in Method::ALL.iter().filter(|method| method.constant_time().is_some()) {
        let finder = Finder::<0x409>::new(method).with_backend(backend);
        let difference = zeros(34, Gf::truncate, |sigma| _ = black_box(finder.roots(sigma)));
        println!("{:24} {difference}", method.name());
    }
}

pub fn report(scenarios: &[Scenario], backend: Backend) -> Result<(), String> {
    let wait = |shared: &[u8]| (0..800 * u32::from(shared[0] & 1)).for_each(|i| _ = black_box(i));
    let [planted, _] = decapsulation(Algorithm::from(Mceliece348864f).on(backend), wait);
    println!("A planted branch on one bit of the shared secret: {planted}");
    if planted.t.abs() < THRESHOLD {
        return Err("the planted leak went unnoticed, so this machine is too noisy".into());
    }
    println!("Decapsulation on {backend}: fixed against random, and invalid against valid");
    for &scenario in scenarios {
        match scenario {
            Scenario::Set(set) => {
                let [fixed, invalid] = decapsulation(set.on(backend), |_| {});
                // Explicit rejection tells the caller whether a ciphertext was valid.
                let suspect = fixed.t.abs() > THRESHOLD
                    || invalid.t.abs() > THRESHOLD && !set.properties().rejects_explicitly;
                let advice = if suspect { "  run this again" } else { "" };
                println!("{set:24} {fixed} {invalid}{advice}");
            }
            Scenario::Other("roots", _) => root_finders(backend),
            Scenario::Other(..) => {}
        }
    }
    Ok(())
}
