//! The paper's scheme, transcribed plainly: S, G, P and the Gao-style decoder. It reads seeds as
//! docs/drankula.md says, and shares with the KEM only the field and SHAKE256.

use std::iter::successors;

use codekem_drankula::gabidulin::{Code, Wide};
use codekem_testkit::FastRng;
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

use crate::common::{add, elements, rank, sums};

type Word<const M: usize> = Vec<Wide<M>>;
type Matrix<const M: usize> = Vec<Word<M>>;

/// n, k, λ and t, as in the paper's Table 1.
pub type Sizes = [usize; 4];

pub fn to_bytes<const M: usize>(word: &[Wide<M>]) -> Vec<u8> {
    let bytes = |x: &Wide<M>| x.words().into_iter().flat_map(u64::to_le_bytes).take(M / 8);
    word.iter().flat_map(bytes).collect()
}

struct Stream(Shake256Reader);

impl Stream {
    fn new(parts: &[&[u8]]) -> Self {
        Self(Shake256::default().chain(parts.concat()).finalize_xof())
    }

    fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.0.read(&mut bytes);
        bytes
    }

    fn elements<const M: usize>(&mut self, len: usize) -> Word<M> {
        (0..len).map(|_| Wide::from_le_bytes(&self.bytes(M / 8))).collect()
    }
}

fn until_rank<const M: usize>(wanted: usize, draw: impl FnMut() -> Word<M>) -> Word<M> {
    std::iter::repeat_with(draw).find(|word| rank(word) == wanted).unwrap()
}

fn times<const M: usize>(x: &[Wide<M>], matrix: &Matrix<M>) -> Word<M> {
    let entry = |j| x.iter().zip(matrix).map(|(&x, row): (_, &Word<M>)| x * row[j]).sum();
    (0..matrix[0].len()).map(entry).collect()
}

fn product<const M: usize>(a: &Matrix<M>, b: &Matrix<M>) -> Matrix<M> {
    a.iter().map(|row| times(row, b)).collect()
}

/// Gauss-Jordan elimination to [I | B], which returns B.
fn systematic<const M: usize>(mut rows: Matrix<M>) -> Matrix<M> {
    let size = rows.len();
    for p in 0..size {
        let pivot = (p..size).find(|&i| rows[i][p] != Wide::ZERO).expect("a regular matrix");
        rows.swap(p, pivot);
        let inverse = rows[p][p].inverse();
        let unit: Word<M> = rows[p].iter().map(|&x| x * inverse).collect();
        for row in &mut rows {
            let factor = row[p];
            (p..unit.len()).for_each(|j| row[j] += factor * unit[j]);
        }
        rows[p] = unit;
    }
    rows.iter().map(|row| row[size..].to_vec()).collect()
}

fn inverse<const M: usize>(matrix: &Matrix<M>) -> Matrix<M> {
    let unit = |i| (0..matrix.len()).map(move |j| Wide::from(u64::from(i == j)));
    let extend = |(i, row): (_, &Word<M>)| row.iter().copied().chain(unit(i)).collect();
    systematic(matrix.iter().enumerate().map(extend).collect())
}

/// The rows g, g^[1], g^[2] and so on.
fn moore<const M: usize>(g: &[Wide<M>]) -> impl Iterator<Item = Word<M>> {
    successors(Some(g.to_vec()), |row| Some(row.iter().map(|&x| x * x).collect()))
}

pub struct Key<const M: usize> {
    sizes: Sizes,
    rho: Vec<u8>,
    h: Word<M>,
    gamma: Word<M>,
    pub code: Code<M>,
    pub s_inverse: Matrix<M>,
    pub p: Matrix<M>,
    /// S·G·P⁻¹.
    pub public: Matrix<M>,
    /// R, where [I | R] is the systematic form of `public`.
    redundancy: Matrix<M>,
}

impl<const M: usize> Key<M> {
    pub fn new(sizes @ [n, k, lambda, _]: Sizes, seed: &[u8]) -> Self {
        let mut stream = Stream::new(&[&[2, M, n, k, lambda].map(|x| x as u8), seed]);
        let rho = stream.bytes(n * M / 8);
        let h = until_rank(n, || stream.elements::<M>(n));
        let gamma = until_rank(lambda, || [vec![Wide::ONE], stream.elements(lambda - 1)].concat());
        let mut p = vec![vec![Wide::ZERO; n]; n];
        for &gamma in &gamma {
            for row in &mut p {
                let bits = stream.bytes(n.div_ceil(8));
                (0..n).filter(|j| bits[j / 8] >> (j % 8) & 1 == 1).for_each(|j| row[j] += gamma);
            }
        }

        // h checks the code whose generators satisfy Σ gⱼ·hⱼ^[i] = 0, for i from 1 - k to n - k - 1.
        let kernel = systematic(moore(&h).skip(M + 1 - k).take(n - 1).collect());
        let g = [kernel.concat(), vec![Wide::ONE]].concat();

        let mut rng = FastRng(seed[0].into());
        let s: Matrix<M> = (0..k).map(|_| elements(&mut rng, k)).collect();
        let public = product(&product(&s, &moore(&g).take(k).collect()), &inverse(&p));
        let (code, redundancy) = (Code::new(&g, k).unwrap(), systematic(public.clone()));
        Self { sizes, rho, h, gamma, code, s_inverse: inverse(&s), p, public, redundancy }
    }

    pub fn public_key(&self) -> Vec<u8> {
        to_bytes(&self.redundancy.concat())
    }

    pub fn encrypt(&self, x: &[Wide<M>], e: &[Wide<M>]) -> Word<M> {
        add(&times(x, &self.public), e)
    }

    pub fn decrypt(&self, y: &[Wide<M>]) -> Option<Word<M>> {
        let scrambled = self.code.decode_vartime(&times(y, &self.p)).ok()?;
        Some(times(&scrambled, &self.s_inverse))
    }

    /// The ciphertext, and its secret. The error comes from Algorithm 3.
    pub fn encapsulate(&self, seed: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let [n, k, _, t] = self.sizes;
        let mut stream = Stream::new(&[&[3], seed]);
        let x = stream.elements(k);
        let e = until_rank(t, || {
            let support = stream.elements::<M>(t);
            let sum = |bits: u8| (0..t).filter(|j| bits >> j & 1 == 1).map(|j| support[j]).sum();
            stream.bytes(n).into_iter().map(sum).collect()
        });
        let y = to_bytes(&add(&[x.clone(), times(&x, &self.redundancy)].concat(), &e));
        let shared = Stream::new(&[&[1], &to_bytes(&e), &y]).bytes(32);
        (y, shared)
    }

    /// Whether the word is accepted, by decrypting and encrypting again, and its secret.
    pub fn decapsulate(&self, y: &[Wide<M>]) -> (bool, Vec<u8>) {
        self.judge(y, self.decrypt(y).map(|x| self.encrypt(&x, y)))
    }

    /// The same, given the word's error if it could be decrypted.
    pub fn judge(&self, y: &[Wide<M>], e: Option<Word<M>>) -> (bool, Vec<u8>) {
        let e = e.filter(|e| rank(e) == self.sizes[3]);
        let (domain, secret) = e.as_ref().map_or((0, self.rho.clone()), |e| (1, to_bytes(e)));
        (e.is_some(), Stream::new(&[&[domain], &secret, &to_bytes(y)]).bytes(32))
    }

    /// An error of rank t, with support 1, γ₂, γ₂² and so on, whose product with P has rank below λt.
    pub fn error_along_gamma(&self, rng: &mut FastRng) -> Word<M> {
        let [n, _, lambda, t] = self.sizes;
        let powers = successors(Some(Wide::ONE), |&x| Some(x * self.gamma[1]));
        let e = sums(rng, &powers.take(t).collect::<Word<M>>(), n);
        assert!(rank(&times(&e, &self.p)) < lambda * t);
        e
    }

    /// An error of rank t whose first t - 1 syndromes are zero.
    pub fn error_without_first_syndromes(&self, rng: &mut FastRng) -> Word<M> {
        let [n, _, _, t] = self.sizes;
        let check =
            |h: Word<M>| (0..t).map(move |i| (0..n).map(|j| self.p[i][j] * h[j]).sum()).collect();
        let mut e = systematic(moore(&self.h).take(t - 1).map(check).collect()).concat();
        e.push(Wide::ONE);
        e.resize(n, Wide::ZERO);
        let scale = elements(rng, 1)[0];
        e.into_iter().map(|x| x * scale).collect()
    }
}
