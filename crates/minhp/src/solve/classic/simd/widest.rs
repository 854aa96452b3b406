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

/// Sixteen flags as bits, the first lowest. The compiler does not find the one instruction for this.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
pub fn bits_of(flags: [bool; 16]) -> u16 {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};

    let bytes = flags.map(|flag| -i8::from(flag));
    // SAFETY: every x86-64 processor has SSE2, and the load reads just these sixteen bytes.
    unsafe { _mm_movemask_epi8(_mm_loadu_si128(bytes.as_ptr().cast())) as u16 }
}

/// Sixteen flags as bits, the first lowest.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn bits_of(flags: [bool; 16]) -> u16 {
    let flags = u128::from_le_bytes(flags.map(u8::from));
    // The product moves each flag to its place in the top byte. No two terms meet, so nothing carries.
    let gather = |eight: u64| eight.wrapping_mul(0x0102_0408_1020_4080).to_be_bytes()[0];
    u16::from_le_bytes([flags as u64, (flags >> 64) as u64].map(gather))
}
