//! The way in: barcodes of any filtration, by the fastest reduction that fits it.

use tda_barcode::Barcode;
use tda_complex::Filtration;

use crate::{Options, Result};

/// The barcodes of a filtration in degrees 0 to `options.max_degree`.
pub fn barcodes(filtration: &impl Filtration, options: &Options) -> Result<Vec<Barcode>> {
    Engine::default().barcodes(filtration, options)
}

/// Buffers for computing many barcodes in turn. Keep one for each thread.
#[derive(Default)]
pub struct Engine {}

impl Engine {
    /// As [`barcodes`], reusing this engine's buffers.
    pub fn barcodes(
        &mut self,
        filtration: &impl Filtration,
        options: &Options,
    ) -> Result<Vec<Barcode>> {
        crate::reference::barcodes(filtration, options)
    }
}
