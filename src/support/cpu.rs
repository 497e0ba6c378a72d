//! Chooses the vector instructions of this processor at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The level to dispatch on: the best that the processor has, or the one that `SUDOKU_SIMD` names
/// (`avx512`, `avx2`, `sse4.2`, `baseline`) if it has that.
#[inline]
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var("SUDOKU_SIMD").unwrap_or_default();
        let named = all_levels().find(|&(name, _)| name == wanted);
        named.and_then(|(_, level)| level).unwrap_or_else(Level::new)
    });
    *LEVEL
}

/// The name of every level, best first, and the level if this processor has it.
fn all_levels() -> impl Iterator<Item = (&'static str, Option<Level>)> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let extensions = [
        Level::new().as_avx512().map(Level::Avx512),
        Level::new().as_avx2().map(Level::Avx2),
        Level::new().as_sse4_2().map(Level::Sse4_2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let extensions = [None; 3];
    let levels = extensions.into_iter().chain([Some(Level::baseline())]);
    ["avx512", "avx2", "sse4.2", "baseline"].into_iter().zip(levels)
}

/// The levels that a test can run at, with their names. It says which it must skip.
#[cfg(test)]
pub fn levels() -> impl Iterator<Item = (&'static str, Level)> {
    use std::io::Write;
    use std::sync::Once;

    thread_local!(static TOLD: Once = const { Once::new() });
    TOLD.with(|told| {
        told.call_once(|| {
            let test = std::thread::current().name().unwrap_or("a test").to_owned();
            for (name, _) in all_levels().filter(|(_, level)| level.is_none()) {
                // The harness would hide what `eprintln!` prints in a test that passes.
                writeln!(
                    std::io::stderr(),
                    "skipped: {test} at {name}, which this processor lacks"
                )
                .ok();
            }
        });
    });
    all_levels().filter_map(|(name, level)| Some((name, level?)))
}
