//! Chooses the vector instructions of this processor at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The level to dispatch on: the best that the processor has, or the one that `SUDOKU_SIMD` names
/// (`avx512`, `avx2`, `sse4.2`, `baseline`) if it has that.
#[inline]
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var("SUDOKU_SIMD").unwrap_or_default();
        levels().find(|&(name, _)| name == wanted).map_or_else(Level::new, |(_, level)| level)
    });
    *LEVEL
}

/// Every level of this processor with its name, best first.
pub fn levels() -> impl Iterator<Item = (&'static str, Level)> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let extensions = [
        Level::new().as_avx512().map(|simd| ("avx512", Level::Avx512(simd))),
        Level::new().as_avx2().map(|simd| ("avx2", Level::Avx2(simd))),
        Level::new().as_sse4_2().map(|simd| ("sse4.2", Level::Sse4_2(simd))),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let extensions = [None];
    extensions.into_iter().flatten().chain([("baseline", Level::baseline())])
}
