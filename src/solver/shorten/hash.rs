//! Keys for the hashes of positions.

/// Spreads a number's bits over the whole word.
pub fn mix(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let round = |bits: u64| (bits ^ bits >> 32).wrapping_mul(GOLDEN_RATIO);
    let bits = round(round(number.wrapping_add(GOLDEN_RATIO)));
    bits ^ bits >> 32
}
