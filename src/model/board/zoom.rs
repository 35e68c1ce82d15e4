//! The sizes at which tiles can be fixed.

/// The value of the `tile-size` preference that fits the board to the window.
pub const FIT: i32 = 0;

/// In pixels, from the smallest.
const SIZES: [i32; 16] = [16, 20, 24, 28, 32, 40, 48, 56, 64, 72, 80, 96, 112, 128, 160, 200];

/// The size that a value of the preference fixes, if it fixes any.
pub fn fixed(preference: i32) -> Option<i32> {
    if preference == FIT { None } else { Some(preference.max(SIZES[0])) }
}

/// The next size above the one that is shown.
pub fn larger(shown: i32) -> Option<i32> {
    SIZES.into_iter().find(|&size| size > shown)
}

pub fn smaller(shown: i32) -> Option<i32> {
    SIZES.into_iter().rfind(|&size| size < shown)
}

/// The values of the preference, each with its label.
pub fn choices() -> Vec<(i32, String)> {
    // Translators: A length in pixels.
    let sizes = SIZES.map(|size| (size, tr!("{size} px", size = size)));
    // Translators: Tiles are as large as the window allows. Keep it short.
    [(FIT, ptr!("tile size", "Fit"))].into_iter().chain(sizes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_starts_from_any_fitted_size_and_stops_at_the_ends() {
        assert_eq!([7, 48, 50, 200].map(larger), [Some(16), Some(56), Some(56), None]);
        assert_eq!([16, 48, 50, 220].map(smaller), [None, Some(40), Some(48), Some(200)]);
        assert_eq!([FIT, 1, 50].map(fixed), [None, Some(16), Some(50)]);
    }
}
