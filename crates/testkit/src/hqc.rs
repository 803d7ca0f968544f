//! A slow and naive model of HQC, which shares no code with the library.
//!
//! It keeps a `bool` for each coefficient, works in each version's own field, finds the nearest
//! Reed-Muller word by trying all of them, and decodes Reed-Solomon words by Euclid's algorithm.

use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

/// A parameter set.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// The set's name.
    pub name: &'static str,
    /// Whether it is of 2023, and not of 2026.
    pub old: bool,
    /// The degree of the ring.
    pub n: usize,
    /// The bytes in a message.
    pub k: usize,
    /// The symbols that the outer code corrects.
    pub t: usize,
    /// The copies of each inner word.
    pub copies: usize,
    /// The weight of x and y.
    pub w: usize,
    /// The weight of r1, r2 and e.
    pub wr: usize,
}

const fn set(name: &'static str, old: bool, [n, k, t, copies, w, wr]: [usize; 6]) -> Model {
    Model { name, old, n, k, t, copies, w, wr }
}

/// All six sets.
pub const MODELS: [Model; 6] = [
    set("hqc-1-2026", false, [17669, 16, 15, 3, 67, 76]),
    set("hqc-3-2026", false, [35851, 24, 16, 5, 101, 114]),
    set("hqc-5-2026", false, [57637, 32, 29, 5, 132, 150]),
    set("hqc-128-2023", true, [17669, 16, 15, 3, 66, 75]),
    set("hqc-192-2023", true, [35851, 24, 16, 5, 100, 114]),
    set("hqc-256-2023", true, [57637, 32, 29, 5, 131, 149]),
];

/// A key pair.
pub struct Key {
    /// The encoded public key.
    pub public: Vec<u8>,
    /// The encoded secret key.
    pub secret: Vec<u8>,
    /// The exponents of y.
    pub y: Vec<usize>,
    /// The secret of implicit rejection.
    pub sigma: Vec<u8>,
}

/// The sum of two strings of one length.
pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

fn pack(bits: &[bool]) -> Vec<u8> {
    bits.chunks(8)
        .map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit)))
        .collect()
}

fn shake(parts: &[&[u8]]) -> Shake256Reader {
    Shake256::default().chain(parts.concat()).finalize_xof()
}

fn read(stream: &mut Shake256Reader, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    stream.read(&mut bytes);
    bytes
}

/// The codes.
impl Model {
    /// The symbols in an outer word.
    pub fn symbols(&self) -> usize {
        self.k + 2 * self.t
    }

    /// The bytes in an inner block.
    pub fn block_len(&self) -> usize {
        16 * self.copies
    }

    /// The product in the version's field.
    pub fn times(&self, a: u8, b: u8) -> u8 {
        let modulus = if self.old { 0x11d } else { 0x11b };
        let wide = (0..8).filter(|i| b >> i & 1 == 1).fold(0u16, |sum, i| sum ^ u16::from(a) << i);
        (0..7).rfold(wide, |rest, i| rest ^ ((rest >> (8 + i)) * (modulus << i))) as u8
    }

    /// The quotient in the version's field, or zero for a zero denominator.
    pub fn divide(&self, a: u8, b: u8) -> u8 {
        self.times(a, self.power(b, 254))
    }

    /// αⁱ.
    pub fn alpha(&self, i: usize) -> u8 {
        self.power(if self.old { 2 } else { 3 }, i)
    }

    fn power(&self, x: u8, exponent: usize) -> u8 {
        match exponent {
            0 => 1,
            _ if exponent % 2 == 1 => self.times(x, self.power(x, exponent - 1)),
            _ => self.power(self.times(x, x), exponent / 2),
        }
    }

    fn evaluate(&self, polynomial: &[u8], x: u8) -> u8 {
        polynomial.iter().rfold(0, |value, &c| self.times(value, x) ^ c)
    }

    /// sum + a·b, with no leading zeros.
    fn add_product(&self, sum: &[u8], a: &[u8], b: &[u8]) -> Vec<u8> {
        let mut sum = sum.to_vec();
        sum.resize(sum.len().max(a.len() + b.len()), 0);
        for i in 0..a.len() {
            for j in 0..b.len() {
                sum[i + j] ^= self.times(a[i], b[j]);
            }
        }
        while sum.pop_if(|c| *c == 0).is_some() {}
        sum
    }

    /// The quotient and the remainder, for a divisor with no leading zeros.
    fn long_division(&self, dividend: &[u8], divisor: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (mut quotient, mut rest) = (vec![], self.add_product(dividend, &[], &[]));
        while rest.len() >= divisor.len() {
            let mut term = vec![0; rest.len() - divisor.len()];
            term.push(self.divide(rest[rest.len() - 1], divisor[divisor.len() - 1]));
            rest = self.add_product(&rest, &term, divisor);
            quotient = self.add_product(&quotient, &term, &[1]);
        }
        (quotient, rest)
    }

    /// The polynomial whose roots are α, α², …, α^`count`. As an error, its first `count` syndromes
    /// are zero.
    pub fn generator(&self, count: usize) -> Vec<u8> {
        (1..=count).fold(vec![1], |g, i| self.add_product(&[], &g, &[self.alpha(i), 1]))
    }

    /// The Reed-Solomon word of a message.
    pub fn outer_word(&self, message: &[u8]) -> Vec<u8> {
        let mut word = [&vec![0; 2 * self.t], message].concat();
        let parity = self.long_division(&word, &self.generator(2 * self.t)).1;
        word[..parity.len()].copy_from_slice(&parity);
        word
    }

    /// The message of the Reed-Solomon word within t symbols, if there is one.
    pub fn outer_decode(&self, word: &[u8]) -> Option<Vec<u8>> {
        let syndromes =
            Vec::from_iter((1..=2 * self.t).map(|i| self.evaluate(word, self.alpha(i))));
        let mut before = ([vec![0; 2 * self.t], vec![1]].concat(), vec![]);
        let (mut evaluator, mut locator) = (self.add_product(&syndromes, &[], &[]), vec![1]);
        while evaluator.len() > self.t {
            let (quotient, rest) = self.long_division(&before.0, &evaluator);
            let next = self.add_product(&before.1, &quotient, &locator);
            before = (evaluator, locator);
            (evaluator, locator) = (rest, next);
        }
        let derivative = Vec::from_iter((1..locator.len()).map(|i| locator[i] * (i % 2) as u8));
        let message = Vec::from_iter((2 * self.t..self.symbols()).map(|j| {
            let at = |polynomial| self.evaluate(polynomial, self.alpha(255 - j));
            word[j]
                ^ if at(&locator) == 0 { self.divide(at(&evaluator), at(&derivative)) } else { 0 }
        }));
        let wrong = xor(&self.outer_word(&message), word).into_iter().filter(|&e| e != 0).count();
        (wrong <= self.t).then_some(message)
    }

    /// The Reed-Muller blocks of some symbols.
    pub fn inner_blocks(&self, symbols: &[u8]) -> Vec<u8> {
        let bit = |symbol: u8, j: u8| {
            let point = if self.old { j } else { j ^ 7 };
            (symbol & (128 | point)).count_ones() % 2 == 1
        };
        let rows = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|i| (0..128).fold(0, |row, j| row | u128::from(bit(1 << i, j)) << j));
        let word =
            |symbol: u8| (0..8).fold(0, |word, i| word ^ (rows[i] * u128::from(symbol >> i & 1)));
        symbols.iter().flat_map(|&symbol| word(symbol).to_le_bytes().repeat(self.copies)).collect()
    }

    /// For each block, all the symbols at the least distance. The decoder's choice is first.
    pub fn nearest(&self, blocks: &[u8]) -> Vec<Vec<u8>> {
        let order = Vec::from_iter((0..=255u8).map(|i| i.rotate_right(1)));
        let candidates = self.inner_blocks(&order);
        let nearest = |block: &[u8]| {
            let distance = |candidate: &[u8]| -> u32 {
                let words = candidate.as_chunks().0.iter().zip(block.as_chunks().0);
                words
                    .map(|(&a, &b)| (u128::from_le_bytes(a) ^ u128::from_le_bytes(b)).count_ones())
                    .sum()
            };
            let distances = Vec::from_iter(candidates.chunks(block.len()).map(distance));
            let least = *distances.iter().min().expect("there are candidates");
            (0..256).filter(|&i| distances[i] == least).map(|i| order[i]).collect()
        };
        blocks.chunks(self.block_len()).map(nearest).collect()
    }

    /// The decoder's symbol for each block.
    pub fn inner_decode(&self, blocks: &[u8]) -> Vec<u8> {
        self.nearest(blocks).iter().map(|nearest| nearest[0]).collect()
    }

    /// The word of the concatenated code.
    pub fn encode(&self, message: &[u8]) -> Vec<u8> {
        self.inner_blocks(&self.outer_word(message))
    }
}

/// The scheme.
impl Model {
    /// The bytes in an element of the ring, such as u.
    pub fn element_len(&self) -> usize {
        self.n.div_ceil(8)
    }

    /// The bytes in a codeword, and in v.
    pub fn word_len(&self) -> usize {
        self.symbols() * self.block_len()
    }

    /// The bytes that key generation draws.
    pub fn seed_len(&self) -> usize {
        if self.old { 80 + self.k } else { 32 }
    }

    fn xof(&self, seed: &[u8]) -> Shake256Reader {
        shake(&[seed, if self.old { &[2] } else { &[] }])
    }

    /// The exponents of the next sparse element, and how many of them replace a repeat.
    fn sparse(&self, stream: &mut Shake256Reader, weight: usize) -> (Vec<usize>, usize) {
        let bytes = read(stream, (4 * weight).next_multiple_of(if self.old { 8 } else { 1 }));
        let mut exponents = Vec::from_iter((0..weight).map(|i| {
            let a = u64::from(u32::from_le_bytes(bytes.as_chunks().0[i]));
            let range = (self.n - i) as u64;
            i + if self.old { a % range } else { (a * range) >> 32 } as usize
        }));
        let mut repeats = 0;
        for i in (0..weight).rev() {
            if exponents[i + 1..].contains(&exponents[i]) {
                (exponents[i], repeats) = (i, repeats + 1);
            }
        }
        (exponents, repeats)
    }

    fn uniform(&self, stream: &mut Shake256Reader) -> Vec<usize> {
        let mut exponents = vec![];
        while exponents.len() < self.w {
            let a = read(stream, 3).iter().rfold(0, |a, &byte| a << 8 | usize::from(byte));
            if a < (1 << 24) / self.n * self.n && !exponents.contains(&(a % self.n)) {
                exponents.push(a % self.n);
            }
        }
        exponents
    }

    /// `dense`·`factor` + `term`, for two sparse elements. Padding is ignored.
    pub fn multiply_add(&self, dense: &[u8], factor: &[usize], term: &[usize]) -> Vec<u8> {
        let dense = Vec::from_iter((0..self.n).map(|i| dense[i / 8] >> (i % 8) & 1 == 1));
        let mut sum = vec![false; self.n];
        for &exponent in factor {
            let (wrapped, shifted) = sum.split_at_mut(exponent);
            let (low, high) = dense.split_at(self.n - exponent);
            for (sum, dense) in [(shifted, low), (wrapped, high)] {
                sum.iter_mut().zip(dense).for_each(|(sum, bit)| *sum ^= bit);
            }
        }
        term.iter().for_each(|&exponent| sum[exponent] ^= true);
        pack(&sum)
    }

    /// The key pair for the bytes that key generation draws.
    pub fn key(&self, seed: &[u8]) -> Key {
        let (x, y, sigma, public_seed);
        if self.old {
            let stream = &mut self.xof(&seed[..40]);
            (x, y) = (self.sparse(stream, self.w).0, self.sparse(stream, self.w).0);
            (sigma, public_seed) = (seed[40..][..self.k].to_vec(), seed[40 + self.k..].to_vec());
        } else {
            let expanded = read(&mut shake(&[seed, &[self.k as u8]]), 32 + self.k);
            let seeds = Sha3_512::digest([&expanded[..32], &[2]].concat());
            let stream = &mut self.xof(&seeds[..32]);
            (y, x) = (self.uniform(stream), self.uniform(stream));
            (sigma, public_seed) = (expanded[32..].to_vec(), seeds[32..].to_vec());
        }
        let h = read(&mut self.xof(&public_seed), self.element_len());
        let s = self.multiply_add(&h, &y, &x);
        let secret = [seed, if self.old { &s } else { &[] }].concat();
        Key { public: [public_seed, s].concat(), secret, y, sigma }
    }

    /// θ, and what else G gives.
    fn g(&self, public: &[u8], message: &[u8], salt: &[u8]) -> (Vec<u8>, Vec<u8>) {
        if self.old {
            return (read(&mut shake(&[message, public, salt, &[3]]), 40), vec![]);
        }
        let digest = Sha3_256::digest([public, &[1]].concat());
        let both = Sha3_512::digest([&digest[..], message, salt, &[0]].concat());
        (both[32..].to_vec(), both[..32].to_vec())
    }

    /// How many repeated exponents encapsulation has to replace, for a message and its salt.
    pub fn repeats(&self, public: &[u8], seed: &[u8]) -> usize {
        let stream = &mut self.xof(&self.g(public, &seed[..self.k], &seed[self.k..]).0);
        (0..3).map(|_| self.sparse(stream, self.wr).1).sum()
    }

    /// The ciphertext and the shared secret, for a message and its salt.
    pub fn encapsulate(&self, public: &[u8], seed: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (message, salt) = seed.split_at(self.k);
        let (theta, shared) = self.g(public, message, salt);
        let stream = &mut self.xof(&theta);
        let [first, second, third] = [(); 3].map(|()| self.sparse(stream, self.wr).0);
        let (r1, r2, e) = if self.old { (first, second, third) } else { (third, first, second) };

        let (public_seed, s) = public.split_at(public.len() - self.element_len());
        let h = read(&mut self.xof(public_seed), self.element_len());
        let u = self.multiply_add(&h, &r2, &r1);
        let v = xor(&self.encode(message), &self.multiply_add(s, &r2, &e)[..self.word_len()]);
        let shared = if self.old { read(&mut shake(&[message, &u, &v, &[4]]), 64) } else { shared };
        ([&u, &v, salt].concat(), shared)
    }

    /// The word that the decoder gets: v + u·y.
    pub fn received(&self, key: &Key, ciphertext: &[u8]) -> Vec<u8> {
        let (u, rest) = ciphertext.split_at(self.element_len());
        xor(&rest[..self.word_len()], &self.multiply_add(u, &key.y, &[])[..self.word_len()])
    }

    /// The message, unless the outer code has too many errors.
    pub fn decrypt(&self, key: &Key, ciphertext: &[u8]) -> Option<Vec<u8>> {
        self.outer_decode(&self.inner_decode(&self.received(key, ciphertext)))
    }

    /// The secret that an invalid ciphertext gets.
    pub fn rejection(&self, key: &Key, ciphertext: &[u8]) -> Vec<u8> {
        if self.old {
            return read(&mut shake(&[&key.sigma, &ciphertext[..ciphertext.len() - 16], &[4]]), 64);
        }
        let digest = Sha3_256::digest([&key.public[..], &[1]].concat());
        Sha3_256::digest([&digest[..], &key.sigma, ciphertext, &[3]].concat()).to_vec()
    }

    /// The secret of any ciphertext.
    pub fn decapsulate(&self, key: &Key, ciphertext: &[u8]) -> Vec<u8> {
        let salt = &ciphertext[ciphertext.len() - 16..];
        let again = self
            .decrypt(key, ciphertext)
            .map(|m| self.encapsulate(&key.public, &[&m, salt].concat()));
        match again {
            Some((again, shared)) if again == ciphertext => shared,
            _ => self.rejection(key, ciphertext),
        }
    }
}
