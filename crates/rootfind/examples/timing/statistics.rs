//! Summaries of samples, and two statistics that are about standard normal if nothing leaks.

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / (a.len() - 1) as f64
}

/// The sample below which this fraction lies.
pub fn quantile(samples: &[f64], fraction: f64) -> f64 {
    sorted(samples)[(fraction * (samples.len() - 1) as f64).round() as usize]
}

/// The mean of the middle half. It ignores interrupts, yet resolves less than the clock's tick.
pub fn midmean(samples: &[f64]) -> f64 {
    let quarter = samples.len() / 4;
    mean(&sorted(samples)[quarter..samples.len() - quarter])
}

/// Welch's t for the difference of two means.
pub fn welch_t(a: &[f64], b: &[f64]) -> f64 {
    let variance_of_mean = |x: &[f64]| covariance(x, x) / x.len() as f64;
    (mean(a) - mean(b)) / (variance_of_mean(a) + variance_of_mean(b)).sqrt()
}

/// Student's t for Pearson's correlation.
pub fn correlation_t(a: &[f64], b: &[f64]) -> f64 {
    let r = covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt();
    r * ((a.len() - 2) as f64 / (1.0 - r * r)).sqrt()
}
