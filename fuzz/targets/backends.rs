//! Every back end against the portable one: fields, transforms, matrices and permutations.
#![no_main]

use codekem::gf::benes::{Benes, TieBreak, route};
use codekem::gf::bits::Line;
use codekem::gf::fft::Fft;
use codekem::gf::matrix::BitMatrix;
use codekem::gf::recurrence::berlekamp_massey;
use codekem::gf::sliced::Sliced;
use codekem::gf::sort::sort;
use codekem::gf::wide::{Extension, Matrix, Subspace, Vector, Wide};
use codekem::gf::{Backend, Gf, Simd, dispatch};
use codekem_fuzz::{Input, planted, wide_words, words};

/// One run of a case: the input's choices, and each result so far, by name.
struct Run<'a, S> {
    s: S,
    input: Input<'a>,
    results: Vec<(&'static str, Vec<u64>)>,
}

impl<S: Simd> Run<'_, S> {
    fn note(&mut self, name: &'static str, words: impl IntoIterator<Item = u64>) {
        self.results.push((name, words.into_iter().collect()));
    }

    fn elements<const P: u32>(&mut self, len: usize) -> Vec<Gf<P>> {
        words(&mut self.input, len).into_iter().map(|word| Gf::truncate(word as u16)).collect()
    }

    fn note_elements<const P: u32>(&mut self, name: &'static str, elements: &[Gf<P>]) {
        self.note(name, elements.iter().map(|x| x.bits().into()));
    }

    fn note_sliced<const P: u32>(&mut self, name: &'static str, vector: &Sliced<P>) {
        self.note(name, vector.planes[..P.ilog2() as usize].iter().flat_map(|line| line.0));
    }

    fn small_field<const P: u32>(&mut self) {
        let (s, len, terms) = (self.s, self.input.size(512), self.input.size(8));
        let [a, mut b] = [(); 2].map(|()| Sliced::<P>::from_elements(s, &self.elements(len)));
        let polynomial = self.elements(terms);
        self.note_sliced("slicing", &a);
        self.note_sliced("Horner's rule", &a.evaluate(s, &polynomial));
        self.note("zeros", a.zeros(s).0);
        b.mul_assign(s, &a);
        self.note_sliced("product", &b);
        b.square_repeatedly(s, terms);
        let mut inverses = vec![Gf::ZERO; len];
        b.inverse(s).to_elements(s, &mut inverses);
        self.note_elements("inverses of squares", &inverses);
    }

    fn recurrence<const P: u32>(&mut self) {
        let (len, zeros) = (self.input.size(270), self.input.size(64));
        let sequence = [vec![Gf::<P>::ZERO; zeros], self.elements(len)].concat();
        let mut connection = vec![Gf::ZERO; sequence.len() + 1];
        let length = berlekamp_massey(self.s, &sequence, &mut connection);
        self.note("length of the recurrence", [length as u64]);
        self.note_elements("recurrence", &connection);
    }

    fn transforms<const P: u32>(&mut self) {
        let (s, fft, len) = (self.s, Fft::<P>::BIT_REVERSED, 1 + self.input.size(256));
        let (mut terms, mut values) = (self.elements(len), vec![Sliced::ZERO; Fft::<P>::LEN]);
        fft.evaluate(s, &terms, &mut values);
        values.iter().for_each(|vector| self.note_sliced("FFT", vector));
        let scratch = &mut values.clone();
        let has_zero = Sliced::invert_all(s, &mut values, scratch).declassify();
        self.note("zeros among the values", [has_zero.into()]);
        if !has_zero {
            fft.power_sums(s, &mut values, &mut terms[1..]);
            self.note_elements("power sums of the inverses", &terms);
        }
    }

    fn bit_matrix(&mut self, rows: usize, columns: usize) -> BitMatrix {
        let (mut matrix, width) = (BitMatrix::zero(rows, columns), columns.div_ceil(64));
        for (i, word) in words(&mut self.input, rows * width).into_iter().enumerate() {
            matrix.set_word(i / width, i % width, word);
        }
        matrix
    }

    fn note_bits(&mut self, name: &'static str, matrix: &BitMatrix) {
        let row = |i| (0..matrix.columns().div_ceil(64)).map(move |w| matrix.word(i, w));
        self.note(name, (0..matrix.rows()).flat_map(row));
    }

    fn bit_products(&mut self) {
        let [m, k, n] = [200, 600, 1100].map(|most| self.input.size(most));
        let (a, b) = (self.bit_matrix(m, k), self.bit_matrix(k, n));
        self.note_bits("bit product", &a.mul(self.s, &b));
        self.note_bits("transpose", &b.transpose(self.s));
    }

    fn bit_inverse(&mut self) {
        let size = self.input.size(600);
        let mut a = self.bit_matrix(size, size);
        if self.input.any() {
            // A triangular matrix with its rows shuffled is invertible, and its pivots lie far down.
            let rows = self.input.rng().permutation(size);
            let entry = |i: usize, j| i == j || i < j && a.word(i, j / 64) >> (j % 64) & 1 == 1;
            a = BitMatrix::from_fn(size, size, |i, j| entry(rows[i], j));
        }
        let (inverse, invertible) = a.inverse(self.s);
        if invertible.declassify() {
            self.note_bits("bit inverse", &inverse);
        }
    }

    fn sorting(&mut self) {
        let (len, shift) = (self.input.size(2100), self.input.size(63));
        let mut wide = Vec::from_iter(words(&mut self.input, len).iter().map(|key| key >> shift));
        let mut narrow = Vec::from_iter(wide.iter().map(|&key| key as u32));
        sort(self.s, &mut wide);
        sort(self.s, &mut narrow);
        assert!(wide.is_sorted() && narrow.is_sorted());
        self.note("sorted keys", wide.into_iter().chain(narrow.into_iter().map(u64::from)));
    }

    fn network<const LINES: usize>(&mut self) {
        // A rotation links switches into long cycles; exchanges break them up.
        let (s, m) = (self.s, 9 + LINES.ilog2());
        let mut pi = Vec::from_iter(0..1u16 << m);
        pi.rotate_left(self.input.place(1 << m));
        let mut rng = self.input.rng();
        (0..self.input.size(4 << m)).for_each(|_| pi.swap(rng.below(1 << m), rng.below(1 << m)));
        let tie_break = self.input.pick(&[TieBreak::FirstLayer, TieBreak::BothLayers]);
        let mut bytes = vec![0; Benes::<LINES>::CONTROL_LEN];
        route(s, &pi, tie_break, &mut bytes);
        self.note("control bits", bytes.iter().map(|&byte| byte.into()));

        let mut network = Benes::STRAIGHT;
        network.set(s, &bytes);
        let mut lines = [(); LINES].map(|()| Line([(); 8].map(|()| rng.word())));
        network.apply_inverse(s, &mut lines);
        self.note("inverse permutation", lines.iter().flat_map(|line| line.0));
        network.apply(s, &mut lines);
        self.note("permutation", lines.iter().flat_map(|line| line.0));
    }

    fn vector<const M: usize>(&mut self, len: usize) -> Vector<M> {
        let words = wide_words(&mut self.input, M, len);
        Vector::from_fn(len, |i| Wide::truncate(words[i]))
    }

    fn matrix<const M: usize>(&mut self, rows: usize, columns: usize) -> Matrix<M> {
        let entries = self.vector(rows * columns);
        Matrix::from_fn(rows, columns, |i, j| entries.get(i * columns + j))
    }

    fn note_wide<const M: usize>(
        &mut self,
        name: &'static str,
        list: impl IntoIterator<Item = Wide<M>>,
    ) {
        self.note(name, list.into_iter().flat_map(Wide::words));
    }

    fn note_matrix<const M: usize>(&mut self, name: &'static str, a: &Matrix<M>) {
        self.note_wide(
            name,
            (0..a.rows()).flat_map(|i| (0..a.columns()).map(move |j| a.get(i, j))),
        );
    }

    fn wide_vectors<const M: usize>(&mut self) {
        let (s, len) = (self.s, 1 + self.input.size(70));
        let (mut x, y) = (self.vector::<M>(len), self.vector(len));
        let (a, b) = (x.get(0), y.get(len - 1));
        self.note_wide("scalars", [a.mul_on(s, b), a.square_on(s), a.inverse_on(s)]);
        x += &y;
        x.square(s);
        x.scale(s, b);
        self.note_wide("vector arithmetic", x.iter());
    }

    fn wide_matrices<const M: usize>(&mut self) {
        let (s, [m, k, n]) = (self.s, [(); 3].map(|()| self.input.size(20)));
        let (a, b, mut sum) = (self.matrix::<M>(m, k), self.matrix(k, n), self.matrix(m, n));
        sum.add_matrix_product(s, &a, &b);
        self.note_matrix("matrix product", &sum);
        let (x, mut y) = (self.vector(k), self.vector(n));
        b.add_product(s, &x, &mut y);
        self.note_wide("vector times matrix", y.iter());
        let mut square = self.matrix::<M>(m, m);
        if square.invert_without_exchanges(s).declassify() {
            self.note_matrix("matrix inverse", &square);
        }
    }

    fn subspaces<const M: usize>(&mut self) {
        // Sums from one pool are dependent, and their spans overlap.
        let (s, [size, a, b]) = (self.s, [M, 2 * M, 2 * M].map(|most| self.input.size(most)));
        let pool = self.vector::<M>(size);
        let [a, b] = [a, b].map(|len| pool.subset_sums(s, &self.vector(len)));
        self.note_wide("subset sums", a.iter());
        self.note("rank", [a.has_rank(s, size % 12).declassify().into()]);
        let (u, v) = (Subspace::span(s, a), Subspace::span(s, b));
        for (name, space) in [("sum", u.sum(s, &v)), ("intersection", u.intersection(s, &v))] {
            self.note_wide(name, space.reduced_basis(s).iter());
        }
        self.note("membership", pool.iter().take(4).map(|x| u.contains(s, x).declassify().into()));
        let part = u.with_capacity(s, self.input.size(M));
        self.note("dimensions", [&u, &part].map(|space| space.dimension().declassify() as u64));
    }

    fn composite_field<const M: usize>(&mut self) {
        let Ok(field) = Extension::<M>::new(16 + self.input.size(240)) else { return };
        let [a, b] = [(); 2].map(|()| self.vector(field.degree()));
        self.note_wide("composite product", field.mul(self.s, &a, &b).iter());
        if field.degree() < 24 && self.input.below(8) == 7 {
            self.note_wide("composite inverse", field.inverse(self.s, &a).iter());
        }
    }

    fn wide_field<const M: usize>(&mut self) {
        match self.input.below(4) {
            0 => self.wide_vectors::<M>(),
            1 => self.wide_matrices::<M>(),
            2 => self.subspaces::<M>(),
            _ => self.composite_field::<M>(),
        }
    }

    fn results(mut self) -> Vec<(&'static str, Vec<u64>)> {
        match self.input.below(18) {
            0 => self.small_field::<0x13>(),
            1 => self.small_field::<0x201b>(),
            2 => self.small_field::<0x1002d>(),
            // The tiny field makes zero discrepancies common.
            3 => self.recurrence::<0x7>(),
            4 => self.recurrence::<0x201b>(),
            5 => self.transforms::<0x1009>(),
            6 => self.bit_products(),
            7 => self.bit_inverse(),
            8 => self.sorting(),
            9 if self.input.below(4) == 3 => self.network::<2>(),
            9 => self.network::<1>(),
            // Products take different routes for one word, a little more, two, and a little more.
            10..12 => self.wide_field::<64>(),
            12..14 => self.wide_field::<67>(),
            14..16 => self.wide_field::<113>(),
            _ => self.wide_field::<131>(),
        }
        self.results
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let run = |backend| {
        dispatch!(backend, |s| Run { s, input: Input::new(bytes), results: Vec::new() }.results())
    };
    let expected = run(Backend::PORTABLE);
    for backend in Backend::available().filter(|&backend| backend != Backend::PORTABLE) {
        let mut actual = run(backend);
        assert_eq!(actual.len(), expected.len(), "{backend} disagrees on what is invertible");
        for ((name, actual), (_, expected)) in actual.iter_mut().zip(&expected) {
            // A sort that loses the last key when it is alone in its register.
            if planted(|| *name == "sorted keys" && actual.len() > 64 && actual.len() / 2 % 16 == 1)
            {
                *actual.last_mut().unwrap() = 0;
            }
            assert!(actual == expected, "{backend} differs in: {name}");
        }
    }
});
