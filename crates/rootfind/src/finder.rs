//! The way in: a method, a support, and the tables that they need.

use core::fmt;

use codekem_gf::ct::wiping_stack;
use codekem_gf::fft::Fft;
use codekem_gf::{Backend, Buffer, Gf, dispatch, stack_depth};

use crate::roots::Support;
use crate::vartime::Vartime;
use crate::{ConstantTime, Error, MAX_DEGREE, Method, Order, Roots};

/// More than the stack that the FFT or Horner's rule uses, and than the decomposition does.
const STACK: usize = stack_depth!(10, 24, 512);
const DEEP_STACK: usize = stack_depth!(20, 48, 512);

/// Finds roots in the field whose modulus is `P`. Make one, and use it for many polynomials.
///
/// The modulus need not be primitive, but a reducible one fails to compile:
///
/// ```compile_fail,E0080
/// use codekem_rootfind::{Finder, Method};
///
/// let finder = Finder::<0x1001>::new(Method::AdditiveFft); // z¹² + 1
/// ```
#[derive(Clone)]
pub struct Finder<const P: u32> {
    method: Method,
    engine: Engine<P>,
    backend: Backend,
    support: Support<P>,
}

#[derive(Clone)]
enum Engine<const P: u32> {
    ConstantTime(ConstantTime),
    Vartime(Vartime<P>),
}

impl<const P: u32> Finder<P> {
    /// A finder that searches the whole field, on the fastest back end.
    pub fn new(method: Method) -> Self {
        let engine = match method.constant_time() {
            Some(method) => Engine::ConstantTime(method),
            None => Engine::Vartime(Vartime::new(method)),
        };
        Self { method, engine, backend: Backend::best(), support: Support::whole_field() }
    }

    /// Limits the search to the elements of `support`, given in any order.
    ///
    /// **The support is public**: the running time depends on it. For a secret one, search the whole
    /// field and permute the bitmap. The methods that evaluate point by point save most on the
    /// start of the [`gray_code`](crate::gray_code); the FFT and the trace algorithm save nothing.
    ///
    /// ```
    /// use codekem_rootfind::{Finder, Gf, gray_code};
    ///
    /// let finder = Finder::<0x11d>::default().with_support(gray_code().take(100));
    /// let (inside, outside) = (Gf::try_from(3)?, Gf::try_from(200)?);
    /// let roots = finder.roots(&[inside * outside, inside + outside, Gf::ONE])?;
    /// assert!(roots.iter_vartime().eq([inside]));
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_support(self, support: impl IntoIterator<Item = Gf<P>>) -> Self {
        Self { support: support.into_iter().collect(), ..self }
    }

    /// Runs the constant-time methods on `backend`. The others use no vector instructions.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The method in use.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The distinct roots, within the support, of the polynomial with these coefficients, constant
    /// term first.
    ///
    /// The polynomial need not be monic, split or free of leading zeros. The zero polynomial, with
    /// any number of coefficients or none, vanishes on the whole support. A constant-time method
    /// reveals the slice's length and nothing else, so pad a secret polynomial to a fixed length.
    ///
    /// # Errors
    ///
    /// [`Error::DegreeTooHigh`] for more than [`MAX_DEGREE`] + 1 coefficients.
    pub fn roots(&self, coefficients: &[Gf<P>]) -> Result<Roots<P>, Error> {
        if coefficients.len() > MAX_DEGREE + 1 {
            return Err(Error::DegreeTooHigh(coefficients.len() - 1));
        }
        let folded = (coefficients.len() > Gf::<P>::ORDER).then(|| fold(coefficients));
        let sigma = folded.as_deref().unwrap_or(coefficients);

        let mut roots = Roots::empty();
        match &self.engine {
            Engine::ConstantTime(method) => self.search(*method, sigma, roots.as_words_mut()),
            Engine::Vartime(tables) => tables.search(sigma, &self.support, &mut roots),
        }
        self.support.restrict(&mut roots);
        Ok(roots)
    }

    /// Runs a constant-time method, and wipes what it leaves behind.
    fn search(&self, method: ConstantTime, sigma: &[Gf<P>], bitmap: &mut [u64]) {
        let wanted = |block| self.support.meets(block);
        let transforms = method == ConstantTime::AdditiveFft && Fft::<P>::LEN > 1;
        let scratch = &mut Buffer::zeroed(if transforms { Fft::<P>::LEN } else { 0 });
        let run = || {
            dispatch!(self.backend, |s| {
                method.roots_in_blocks(s, Order::Natural, sigma, &wanted, scratch, bitmap)
            })
        };
        match method {
            ConstantTime::FedorenkoTrifonov => wiping_stack::<DEEP_STACK, _>(run),
            ConstantTime::AdditiveFft | ConstantTime::Horner => wiping_stack::<STACK, _>(run),
        }
    }
}

/// The remainder modulo Y^q + Y, where q is the field's size. It has the same values on the field.
fn fold<const P: u32>(coefficients: &[Gf<P>]) -> Buffer<Gf<P>> {
    let (low, high) = coefficients.split_at(Gf::<P>::ORDER);
    let mut folded = Buffer::from(low);
    for period in high.chunks(Gf::<P>::ORDER - 1) {
        for (sum, &coefficient) in folded[1..].iter_mut().zip(period) {
            *sum += coefficient;
        }
    }
    folded
}

impl<const P: u32> Default for Finder<P> {
    fn default() -> Self {
        Self::new(Method::default())
    }
}

impl<const P: u32> fmt::Debug for Finder<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder")
            .field("modulus", &format_args!("{P:#x}"))
            .field("method", &self.method)
            .field("backend", &self.backend)
            .field("support", &format_args!("{} elements", self.support.len()))
            .finish()
    }
}
