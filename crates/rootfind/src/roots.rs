//! Sets of field elements, as bitmaps.

use core::{fmt, iter};

use codekem_gf::ct::wiping_stack;
use codekem_gf::{Buffer, Gf, Mask, stack_depth};

/// Answers a question about a bitmap, whose words only unoptimised code copies to the stack.
#[inline(always)]
fn asking<R>(question: impl FnOnce() -> R) -> R {
    const DEPTH: usize = stack_depth!(0, 0, 4);
    if DEPTH == 0 { question() } else { wiping_stack::<DEPTH, R>(question) }
}

/// The roots of a polynomial: one bit for each element of the field.
///
/// Its size does not depend on the roots. It is wiped on drop, and `Debug` does not show it.
/// Everything here is constant-time in the roots except [`iter_vartime`](Self::iter_vartime).
#[derive(Clone)]
pub struct Roots<const P: u32>(Buffer<u64>);

impl<const P: u32> Roots<P> {
    pub(crate) const WORDS: usize = Gf::<P>::ORDER.div_ceil(64);

    pub(crate) fn empty() -> Self {
        Self(Buffer::zeroed(Self::WORDS))
    }

    #[inline]
    pub(crate) fn insert_vartime(&mut self, x: Gf<P>) {
        self.0[usize::from(x.bits() / 64)] |= 1 << (x.bits() % 64);
    }

    pub(crate) fn as_words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// The bitmap. The element with the integer value x is bit `x % 64` of word `x / 64`.
    #[inline]
    pub fn as_words(&self) -> &[u64] {
        &self.0
    }

    /// Whether the public element `x` is a root.
    #[inline]
    pub fn contains(&self, x: Gf<P>) -> bool {
        asking(|| self.0[usize::from(x.bits() / 64)] >> (x.bits() % 64) & 1 == 1)
    }

    /// The number of distinct roots.
    pub fn len(&self) -> usize {
        asking(|| self.0.iter().map(|word| word.count_ones() as usize).sum())
    }

    /// Whether there is no root.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The roots, in ascending order of their integer values.
    ///
    /// **Listing them takes a time that depends on them.** While they are secret, use
    /// [`as_words`](Self::as_words).
    pub fn iter_vartime(&self) -> impl Iterator<Item = Gf<P>> + '_ {
        let (words, mut index) = (self.as_words(), 0);
        let mut rest = words[0];
        iter::from_fn(move || {
            while rest == 0 {
                rest = *words.get(index + 1)?;
                index += 1;
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(Gf::truncate((64 * index + bit) as u16))
        })
    }
}

impl<const P: u32> PartialEq for Roots<P> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for this one bit, and receives nothing else.
        asking(|| Mask::slices_equal(self.as_words(), other.as_words()).declassify())
    }
}

impl<const P: u32> Eq for Roots<P> {}

impl<const P: u32> fmt::Debug for Roots<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Roots(a subset of GF(2^{}))", Gf::<P>::DEGREE)
    }
}

/// The public set of elements to which a search is limited.
#[derive(Clone)]
pub struct Support<const P: u32> {
    members: Roots<P>,
    len: usize,
}

impl<const P: u32> Support<P> {
    pub fn whole_field() -> Self {
        let word = u64::MAX >> 64usize.saturating_sub(Gf::<P>::ORDER);
        Self { members: Roots(Buffer::filled(Roots::<P>::WORDS, word)), len: Gf::<P>::ORDER }
    }

    pub fn members(&self) -> &Roots<P> {
        &self.members
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether any of the 512 elements from 512·`block` on is a member.
    pub fn meets(&self, block: usize) -> bool {
        self.members.as_words()[8 * block..].iter().take(8).any(|&word| word != 0)
    }

    /// Removes the roots that are not members.
    pub fn restrict(&self, roots: &mut Roots<P>) {
        if self.len < Gf::<P>::ORDER {
            for (word, members) in roots.0.iter_mut().zip(self.members.as_words()) {
                *word &= members;
            }
        }
    }
}

impl<const P: u32> FromIterator<Gf<P>> for Support<P> {
    fn from_iter<I: IntoIterator<Item = Gf<P>>>(elements: I) -> Self {
        let mut members = Roots::empty();
        elements.into_iter().for_each(|x| members.insert_vartime(x));
        Self { len: members.len(), members }
    }
}
