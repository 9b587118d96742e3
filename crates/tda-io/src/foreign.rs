//! Binary files that people may bring, and that are not read.

/// The first bytes of each, and what it is.
const KINDS: [(&[u8], &str); 12] = [
    (b"\x89HDF\r\n", "an HDF5 or netCDF-4 file"),
    (b"MATLAB ", "a MATLAB file"),
    (b"CDF\x01", "a netCDF file"),
    (b"CDF\x02", "a netCDF file"),
    (b"PAR1", "a Parquet file"),
    (b"ARROW1", "an Arrow or Feather file"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
];

/// The error for a file that starts with `head` and is not text.
pub(crate) fn refusal(head: &[u8]) -> crate::Error {
    let known = KINDS.iter().find(|(magic, _)| head.starts_with(magic));
    // No encoding of text has four zero bytes in a row.
    let binary = head.array_windows().any(|run| *run == [0; 4]).then_some("a binary file");
    known.map(|known| known.1).or(binary).map_or(crate::Error::NotUtf8, crate::Error::Foreign)
}
