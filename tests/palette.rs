//! Every tile can be read and told from its neighbours, with any of the common kinds of sight.

use engine::{ColorScheme, Tint};
use quinze::ui::palette::{ACCENTS, BLACK, Palette, Rgb, WHITE};

type Matrix = [[f32; 3]; 3];

/// On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
const SIGHTS: [(&str, Matrix); 4] = [
    ("typical sight", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    (
        "protanopia",
        [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    ),
    (
        "deuteranopia",
        [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    ),
    (
        "tritanopia",
        [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
    ),
];

/// Distances are in Oklab, with 100 from black to white; about 2 is just noticeable.
const DISTINCT: f32 = 10.0;
const UNMISTAKABLE: f32 = 20.0;

fn apply(matrix: Matrix, color: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row.iter().zip(color).map(|(weight, channel)| weight * channel).sum())
}

fn oklab(linear: [f32; 3]) -> [f32; 3] {
    let to_cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
    let to_lab = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    apply(to_lab, apply(to_cones, linear).map(f32::cbrt))
}

/// The least distance between two colours, and the sight that has it.
fn distance(a: Rgb, b: Rgb) -> (f32, &'static str) {
    let mut least = (f32::MAX, "");
    for (name, sight) in SIGHTS {
        let seen = |color: Rgb| oklab(apply(sight, color.linear()).map(|c| c.clamp(0.0, 1.0)));
        let squares = seen(a).into_iter().zip(seen(b)).map(|(a, b)| (a - b).powi(2));
        let distance = 100.0 * squares.sum::<f32>().sqrt();
        if distance < least.0 {
            least = (distance, name);
        }
    }
    least
}

#[track_caller]
fn assert_apart(a: Rgb, b: Rgb, least: f32) {
    let (distance, sight) = distance(a, b);
    assert!(distance >= least, "{a} and {b} are {distance:.1} apart with {sight}");
}

fn palettes() -> impl Iterator<Item = Palette> {
    let looks = [(false, false), (true, false), (false, true), (true, true)];
    ACCENTS
        .into_iter()
        .flat_map(move |accent| looks.map(|(dark, high)| Palette::new(accent.id, dark, high)))
}

/// The most groups that have hand-picked colours, the fewest that have not, and larger boards.
const COUNTS: [u8; 4] = [10, 11, 20, 50];

fn shades(index: u8, count: u8) -> [Tint; 2] {
    [false, true].map(|second_shade| Tint::Group { index, count, second_shade })
}

fn groups(count: u8) -> impl Iterator<Item = Tint> {
    (0..count).flat_map(move |index| shades(index, count))
}

fn tints() -> impl Iterator<Item = Tint> {
    let single = [Tint::Plain, Tint::Dim, Tint::Red, Tint::Green, Tint::Blue, Tint::Grey];
    COUNTS.into_iter().flat_map(groups).chain(single)
}

#[test]
fn the_measures_agree_with_known_values() {
    assert!((BLACK.contrast(WHITE) - 21.0).abs() < 0.01);
    assert!((Rgb(0x767676).contrast(WHITE) - 4.54).abs() < 0.01);
    assert!((distance(BLACK, WHITE).0 - 100.0).abs() < 0.1);
    let (red_to_green, sight) = distance(Rgb(0xd04030), Rgb(0x509030));
    assert!(red_to_green < 5.0 && sight == "deuteranopia", "{red_to_green} with {sight}");
}

#[test]
fn numbers_have_contrast_on_every_tile() {
    for fill in palettes().flat_map(|palette| tints().map(move |tint| palette.fill(tint))) {
        let contrast = fill.contrast(fill.ink());
        assert!(contrast >= 4.5, "{} on {fill} has {contrast:.2}:1", fill.ink());
    }
}

#[test]
fn neighbouring_groups_and_their_shades_differ() {
    let palette = Palette::new("blue", false, false);
    for count in COUNTS {
        for group in 0..count - 1 {
            let [first, second] = shades(group, count).map(|tint| palette.fill(tint));
            let [next_first, next_second] = shades(group + 1, count).map(|tint| palette.fill(tint));
            assert_apart(first, next_first, UNMISTAKABLE);
            assert_apart(first, second, DISTINCT);
            assert_apart(first, next_second, DISTINCT);
            assert_apart(second, next_first, DISTINCT);
            assert_apart(second, next_second, DISTINCT);
        }
    }
}

/// After a shuffle, tiles of any two groups may lie side by side.
#[test]
fn all_groups_of_a_five_by_five_differ() {
    for palette in palettes() {
        let fill = |group| palette.fill(shades(group, 5)[0]);
        for a in 0..5 {
            for b in 0..a {
                assert_apart(fill(a), fill(b), DISTINCT);
            }
        }
    }
}

#[test]
fn tiles_in_place_differ_from_the_others() {
    for palette in palettes() {
        assert_apart(palette.fill(Tint::Plain), palette.fill(Tint::Dim), DISTINCT);
    }
}

#[test]
fn no_tile_passes_for_the_gap() {
    for palette in palettes() {
        for tint in tints() {
            let least = if tint == Tint::Dim { 0.8 * DISTINCT } else { DISTINCT };
            assert_apart(palette.fill(tint), palette.tray(), least);
        }
    }
}

#[test]
fn no_colour_repeats_on_any_board() {
    let palette = Palette::new("blue", false, false);
    for count in 2..=engine::Size::MAX_SIDE {
        let colors: std::collections::HashSet<_> =
            groups(count).map(|tint| palette.fill(tint).0).collect();
        assert_eq!(colors.len(), 2 * usize::from(count));
    }
}

#[test]
fn a_desktops_accent_keeps_white_numbers_unless_it_is_light() {
    let accent = |color| Palette::new("blue", false, false).with_accent(Rgb(color)).accent;
    assert_eq!([0x3584e4, 0xc88800].map(|color| accent(color).ink()), [WHITE; 2]);
    assert_eq!([0x9141ac, 0xffe080].map(accent), [0x9141ac, 0xffe080].map(Rgb));
}

#[test]
fn what_grids_dim_differs_from_their_halves_and_from_the_gap() {
    for palette in palettes().map(|palette| palette.for_scheme(ColorScheme::Grids)) {
        let dim = palette.fill(Tint::Dim);
        assert_apart(dim, palette.tray(), DISTINCT);
        for half in 0..4 {
            assert_apart(dim, palette.fill(shades(half, 4)[0]), 0.5 * DISTINCT);
        }
    }
}
