//! A slow, plain model of a Classic McEliece secret key. It shares no code with the library.

use std::ops::Range;
use std::sync::OnceLock;

use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// A secret key, unpacked.
pub struct Model {
    /// The degree of the field.
    pub m: usize,
    /// The length of the code.
    pub n: usize,
    /// The number of errors.
    pub t: usize,
    /// α₀, α₁, … for the whole field; the support is the first n.
    pub alphas: Vec<u16>,
    /// The string that replaces the error vector on rejection.
    pub rejection: Vec<u8>,
    confirmation: bool,
    g: Vec<u16>,
    /// The columns that have been needed so far.
    columns: Vec<OnceLock<Bits>>,
    /// For each row, a sum of the first mt columns whose lowest one is there, and which they are.
    basis: Vec<Option<[Bits; 2]>>,
}

type Bits = [u64; 26];

fn add(sum: &mut Bits, term: &Bits) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

/// The first 32 bytes of SHAKE256(`domain` ‖ `parts`).
pub fn hash(domain: u8, parts: &[&[u8]]) -> Vec<u8> {
    let mut output = vec![0; 32];
    Shake256::default().chain([domain]).chain(parts.concat()).finalize_xof().read(&mut output);
    output
}

/// m, n and t, read from a set's name.
pub fn sizes(name: &str) -> [usize; 3] {
    let digits =
        name.trim_start_matches("mceliece").split(|c: char| !c.is_numeric()).next().unwrap();
    let (n, t): (usize, usize) = (digits[..4].parse().unwrap(), digits[4..].parse().unwrap());
    let m = n.next_power_of_two().ilog2() as usize;
    [m, n, t]
}

/// Where the named set's secret key has its rejection string, its polynomial and its control bits.
pub fn sections(name: &str) -> [Range<usize>; 3] {
    let ([m, n, t], round_2) = (sizes(name), name.ends_with("round2"));
    let goppa = if round_2 { n / 8 } else { 40 };
    let (network, end) = (goppa + 2 * t, goppa + 2 * t + ((2 * m - 1) << (m - 4)));
    let rejection = if round_2 { 0 } else { end };
    [rejection..rejection + n / 8, goppa..network, network..end]
}

impl Model {
    /// Unpacks a valid secret key of the named set.
    pub fn new(name: &str, key: &[u8]) -> Self {
        let [m, n, t] = sizes(name);
        let round_2 = name.ends_with("round2");
        let [rejection, goppa, network] = sections(name).map(|section| &key[section]);
        let g =
            goppa.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).chain([1]).collect();

        let mut alphas: Vec<u16> = (0..1 << m).map(|i: u16| i.reverse_bits() >> (16 - m)).collect();
        let mut control_bits = network.iter().flat_map(|byte| (0..8).map(move |i| byte >> i & 1));
        for distance in (0..m).chain((0..m - 1).rev()).map(|k| 1 << k) {
            for i in (0..1 << m).filter(|i| i & distance == 0) {
                if control_bits.next() == Some(1) {
                    alphas.swap(i, i + distance);
                }
            }
        }

        let confirmation = round_2 || name.contains("pc");
        let mut model = Self {
            m,
            n,
            t,
            alphas,
            rejection: rejection.to_vec(),
            confirmation,
            g,
            columns: vec![OnceLock::new(); 1 << m],
            basis: vec![None; m * t],
        };
        for j in 0..m * t {
            let mut column = [*model.column(j), [0; 26]];
            column[1][j / 64] = 1 << (j % 64);
            let row = model.reduce(&mut column).expect("the first mt columns are independent");
            model.basis[row] = Some(column);
        }
        model
    }

    fn mul(&self, a: u16, b: u16) -> u16 {
        let modulus = if self.m == 12 { 0x1009 } else { 0x201b };
        (0..self.m)
            .rev()
            .fold(0, |sum, i| (sum << 1) ^ ((sum >> (self.m - 1)) * modulus) ^ ((b >> i & 1) * a))
    }

    fn column(&self, j: usize) -> &Bits {
        self.columns[j].get_or_init(|| self.column_of(self.alphas[j]))
    }

    /// The bits of αⁱ/g(α).
    fn column_of(&self, alpha: u16) -> Bits {
        let value = self.g.iter().rfold(0, |sum, &c| self.mul(sum, alpha) ^ c);
        let root_of_inverse =
            (1..self.m).fold(1, |power, _| self.mul(self.mul(power, power), value));
        let (mut entry, mut column) = (self.mul(root_of_inverse, root_of_inverse), [0; 26]);
        for i in 0..self.t {
            for (b, row) in (i * self.m..).take(self.m).enumerate() {
                column[row / 64] |= u64::from(entry >> b & 1) << (row % 64);
            }
            entry = self.mul(entry, alpha);
        }
        column
    }

    /// Clears what the basis can, and returns the first row that it cannot.
    fn reduce(&self, column: &mut [Bits; 2]) -> Option<usize> {
        let add_both = |sum: &mut [Bits; 2], term: &[Bits; 2]| {
            add(&mut sum[0], &term[0]);
            add(&mut sum[1], &term[1]);
        };
        (0..self.m * self.t).find(|&row| {
            column[0][row / 64] >> (row % 64) & 1 == 1
                && self.basis[row].as_ref().map(|term| add_both(column, term)).is_none()
        })
    }

    /// The n-bit vector with ones at those `positions` that are in the support.
    pub fn error_vector(&self, positions: &[usize]) -> Vec<u8> {
        let mut e = vec![0; self.n / 8];
        positions.iter().filter(|&&j| j < self.n).for_each(|j| e[j / 8] ^= 1 << (j % 8));
        e
    }

    /// The ciphertext of errors at any number of distinct `positions`, which may lie past n.
    pub fn ciphertext(&self, positions: &[usize]) -> Vec<u8> {
        let mut sum = [[0; 26]; 2];
        positions.iter().for_each(|&j| add(&mut sum[0], self.column(j)));
        self.reduce(&mut sum);
        let syndrome =
            sum[1].iter().flat_map(|word| word.to_le_bytes()).take((self.m * self.t).div_ceil(8));
        let confirmation = self.confirmation.then(|| hash(2, &[&self.error_vector(positions)]));
        syndrome.chain(confirmation.into_iter().flatten()).collect()
    }

    /// Whether errors at these distinct `positions` are t in number, and all in the support.
    pub fn corrects(&self, positions: &[usize]) -> bool {
        positions.len() == self.t && positions.iter().all(|&j| j < self.n)
    }

    /// The secret that decapsulating [`ciphertext(positions)`](Self::ciphertext) must give.
    pub fn secret(&self, positions: &[usize]) -> Vec<u8> {
        let ciphertext = self.ciphertext(positions);
        if self.corrects(positions) {
            hash(1, &[&self.error_vector(positions), &ciphertext])
        } else {
            self.rejected(&ciphertext)
        }
    }

    /// The secret of a ciphertext that is rejected.
    pub fn rejected(&self, ciphertext: &[u8]) -> Vec<u8> {
        hash(0, &[&self.rejection, ciphertext])
    }
}
