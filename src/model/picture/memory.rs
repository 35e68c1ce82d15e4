//! Makes the memory that a picture needed for a moment go back to the system.

/// Once it has freed a large block, glibc keeps up to 64 MB in each thread's heap for the next.
/// Fixed thresholds stop that.
#[cfg(target_env = "gnu")]
#[expect(unsafe_code, reason = "only the C library can tune its allocator")]
pub fn return_large_blocks() {
    const LARGE: i32 = 4 << 20;
    // SAFETY: `mallopt` takes plain numbers, and changes only what is done with later blocks.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE);
        libc::mallopt(libc::M_TRIM_THRESHOLD, LARGE);
    }
}

#[cfg(not(target_env = "gnu"))]
pub fn return_large_blocks() {}
