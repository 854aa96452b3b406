//! Lends the kernel's instruction set to plain code that the compiler turns into vector code.

/// Runs `work`, which must be inlined, compiled for the widest vectors that the processor has.
#[inline(always)]
pub fn with_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    // Elsewhere, all code is compiled for them.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::detect() {
        return super::Simd::enable(avx2, work);
    }
    work()
}
