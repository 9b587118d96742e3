//! Run-time selection of vector instructions.
//!
//! A kernel is a plain safe loop. [`dispatch`] compiles it once for each [`Level`] and runs the
//! widest copy that the processor has. Rust never fuses or reorders floating-point operations, so
//! every copy gives the same bits.

mod masks;
mod squares;

use std::cell::Cell;
use std::sync::LazyLock;

pub use masks::Masks;

/// A set of vector instructions, from narrowest to widest.
///
/// The environment variable `TDA_SIMD` (`portable` or `avx2`) caps the level for a whole process.
///
/// ```
/// use tda_base::simd::Level;
/// assert!(Level::current() >= Level::Portable);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// What every processor of the target has.
    Portable,
    /// AVX2 with POPCNT, LZCNT and BMI.
    Avx2,
    /// The above with AVX-512 F, BW, DQ and VL.
    Avx512,
}

static WIDEST: LazyLock<Level> = LazyLock::new(|| {
    let cap = match std::env::var("TDA_SIMD").as_deref() {
        Ok("portable") => Level::Portable,
        Ok("avx2") => Level::Avx2,
        _ => Level::Avx512,
    };
    detect().min(cap)
});

thread_local! {
    static CAP: Cell<Level> = const { Cell::new(Level::Avx512) };
}

impl Level {
    /// Every level, whether or not this processor has it.
    pub const ALL: [Level; 3] = [Level::Portable, Level::Avx2, Level::Avx512];

    /// The level that [`dispatch`] uses on this thread. The processor always has it.
    #[inline]
    pub fn current() -> Level {
        WIDEST.min(CAP.get())
    }

    /// Runs `work` with this thread held to at most this level, to compare levels.
    ///
    /// ```
    /// use tda_base::simd::Level;
    /// assert_eq!(Level::Portable.cap(Level::current), Level::Portable);
    /// ```
    pub fn cap<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = CAP.replace(self);
        let result = work();
        CAP.set(outer);
        result
    }
}

fn detect() -> Level {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") {
            let wide = has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
            return if wide { Level::Avx512 } else { Level::Avx2 };
        }
    }
    Level::Portable
}

/// Runs `kernel` with the widest vector instructions that the processor has, at a cost of a few
/// nanoseconds.
///
/// Mark the closure, and every function that it calls in its hot loop, `#[inline(always)]`: code
/// that is not inlined stays portable. Dispatch inside a rayon closure, not around it.
///
/// ```
/// let words = [0b101_u64; 64];
/// let ones: u32 =
///     tda_base::simd::dispatch(#[inline(always)] || words.iter().map(|w| w.count_ones()).sum());
/// assert_eq!(ones, 128);
/// ```
#[inline(always)]
pub fn dispatch<T>(kernel: impl FnOnce() -> T) -> T {
    dispatch_masks(
        #[inline(always)]
        |_| kernel(),
    )
}

/// As [`dispatch`], for a kernel that packs comparisons into [`Masks`].
///
/// ```
/// let filled = tda_base::simd::dispatch_masks(#[inline(always)] |masks| masks.nonzero(&[5, 0, 9]));
/// assert_eq!(filled, 0b101);
/// ```
#[inline(always)]
#[allow(unsafe_code)]
pub fn dispatch_masks<T>(kernel: impl FnOnce(Masks) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
        fn avx2<T>(kernel: impl FnOnce(Masks) -> T) -> T {
            kernel(Masks(Level::Avx2))
        }
        #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2,avx512f,avx512bw,avx512dq,avx512vl")]
        fn avx512<T>(kernel: impl FnOnce(Masks) -> T) -> T {
            kernel(Masks(Level::Avx512))
        }
        // SAFETY: `Level::current` is at most what `detect` found on this processor.
        unsafe {
            match Level::current() {
                Level::Avx512 => return avx512(kernel),
                Level::Avx2 => return avx2(kernel),
                Level::Portable => {}
            }
        }
    }
    kernel(Masks(Level::Portable))
}
