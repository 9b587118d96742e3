//! Independent random streams from one number.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// The seed of a whole analysis, from which each random choice takes a stream of its own.
///
/// A stream depends only on the seed, its purpose and its replicate number, so replicate `i` is the
/// same on every platform, at any thread count and in any shard.
///
/// ```
/// use rand::Rng;
/// use tda_base::Seed;
///
/// let first = |purpose, replicate| Seed(7).stream(purpose, replicate).next_u64();
/// assert_eq!(first("subsample", 3), first("subsample", 3));
/// assert_ne!(first("subsample", 3), first("subsample", 4));
/// assert_ne!(first("subsample", 3), first("landmarks", 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// The generator for one replicate of one purpose.
    pub fn stream(self, purpose: &str, replicate: u64) -> ChaCha8Rng {
        // FNV-1a, because std's hashers may change between releases.
        let tag =
            purpose.bytes().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d_u128, |tag, byte| {
                (tag ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b)
            });
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.0.to_le_bytes());
        key[16..].copy_from_slice(&tag.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(replicate);
        rng
    }
}
