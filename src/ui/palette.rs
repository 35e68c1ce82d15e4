//! The colours of tiles and interface.

use engine::{ColorScheme, Message, Tint, pmsg};
use gtk::gdk;

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u32);

pub const WHITE: Rgb = Rgb(0xff_ffff);
pub const BLACK: Rgb = Rgb(0x00_0000);

/// WCAG's least contrast for text.
const READABLE: f32 = 4.5;

impl Rgb {
    /// From red, green and blue between 0 and 1.
    pub fn from_channels(channels: [f32; 3]) -> Self {
        let byte = |channel: f32| (channel.clamp(0.0, 1.0) * 255.0).round() as u32;
        let [red, green, blue] = channels.map(byte);
        Self(red << 16 | green << 8 | blue)
    }

    /// From Oklch, in which equal steps look equal. The hue is a share of the whole circle.
    fn from_oklch(lightness: f32, chroma: f32, hue: f32) -> Self {
        // The way leads through Oklab and the eye's three kinds of cones to linear light.
        let (b, a) = (hue * std::f32::consts::TAU).sin_cos();
        let [long, medium, short] = [(0.3963, 0.2158), (-0.1056, -0.0639), (-0.0895, -1.2915)]
            .map(|(of_a, of_b)| (lightness + chroma * (of_a * a + of_b * b)).powi(3));
        let linear = [
            4.0767 * long - 3.3077 * medium + 0.2310 * short,
            -1.2684 * long + 2.6098 * medium - 0.3413 * short,
            -0.0042 * long - 0.7034 * medium + 1.7076 * short,
        ];
        Self::from_channels(linear.map(from_linear_light))
    }

    pub fn channels(self) -> [f32; 3] {
        [16, 8, 0].map(|shift| f32::from((self.0 >> shift) as u8) / 255.0)
    }

    pub fn with_alpha(self, alpha: f32) -> gdk::RGBA {
        let [red, green, blue] = self.channels();
        gdk::RGBA::new(red, green, blue, alpha)
    }

    pub fn opaque(self) -> gdk::RGBA {
        self.with_alpha(1.0)
    }

    /// This colour moved `amount` of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let from = self.channels();
        let to = other.channels();
        Self::from_channels([0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * amount))
    }

    /// The channels in linear light.
    pub fn linear(self) -> [f32; 3] {
        self.channels().map(to_linear_light)
    }

    /// WCAG's contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|color| {
            let [red, green, blue] = color.linear();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        a.max(b) / a.min(b)
    }

    /// A colour for text on this one: white if that reads well, or else a very dark shade.
    #[must_use]
    pub fn ink(self) -> Self {
        let readable = |ink: &Self| self.contrast(*ink) >= READABLE;
        [WHITE, self.mix(BLACK, 0.82)].into_iter().find(readable).unwrap_or(BLACK)
    }
}

/// The transfer function of sRGB.
fn to_linear_light(channel: f32) -> f32 {
    if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
}

fn from_linear_light(light: f32) -> f32 {
    if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// A choice for the `color` preference.
#[derive(Clone, Copy, Debug)]
pub struct Accent {
    pub id: &'static str,
    pub name: fn() -> Message,
    pub color: Rgb,
}

/// The value of the `color` preference that takes the desktop's accent.
pub const DESKTOP: &str = "desktop";

pub const ACCENTS: [Accent; 10] = [
    Accent { id: "blue", name: || pmsg!("color", "Blue"), color: Rgb(0x2a72d4) },
    Accent { id: "teal", name: || pmsg!("color", "Teal"), color: Rgb(0x15808f) },
    Accent { id: "green", name: || pmsg!("color", "Green"), color: Rgb(0x2b8449) },
    Accent { id: "yellow", name: || pmsg!("color", "Yellow"), color: Rgb(0xf2c03c) },
    Accent { id: "orange", name: || pmsg!("color", "Orange"), color: Rgb(0xf79240) },
    Accent { id: "red", name: || pmsg!("color", "Red"), color: Rgb(0xd0353f) },
    Accent { id: "pink", name: || pmsg!("color", "Pink"), color: Rgb(0xc43f85) },
    Accent { id: "purple", name: || pmsg!("color", "Purple"), color: Rgb(0x8a4cbf) },
    Accent { id: "brown", name: || pmsg!("color", "Brown"), color: Rgb(0x92653f) },
    Accent { id: "slate", name: || pmsg!("color", "Slate"), color: Rgb(0x5d6f83) },
];

/// Each group's colour and its second shade. Dark and light take turns, so that neighbours differ
/// even where hues look alike.
const GROUPS: [[Rgb; 2]; 10] = [
    [Rgb(0xd43318), Rgb(0x8e202c)],
    [Rgb(0xf5c73d), Rgb(0xcf9410)],
    [Rgb(0x09736a), Rgb(0x084538)],
    [Rgb(0x7fc3f5), Rgb(0x4797d8)],
    [Rgb(0x7e43b0), Rgb(0x51257c)],
    [Rgb(0xf69851), Rgb(0xd06719)],
    [Rgb(0x346bd7), Rgb(0x17458f)],
    [Rgb(0x9dda81), Rgb(0x67ae44)],
    [Rgb(0x6f4c37), Rgb(0x492e05)],
    [Rgb(0xf29fc7), Rgb(0xd46e9f)],
];

/// Where a board has more groups than [`GROUPS`], their hues are spread round the colour circle.
/// These are the lightness and chroma of the dark ones and the light ones, each in two shades.
const SPREAD: [[(f32, f32); 2]; 2] = [[(0.51, 0.13), (0.385, 0.10)], [(0.77, 0.12), (0.65, 0.13)]];

const GREY: Rgb = Rgb(0x7c7c84);
const DARK_GREY: Rgb = Rgb(0x707076);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub accent: Rgb,
    pub dark: bool,
    pub high_contrast: bool,
}

impl Palette {
    pub fn new(accent_id: &str, dark: bool, high_contrast: bool) -> Self {
        let accent = ACCENTS.iter().find(|accent| accent.id == accent_id).unwrap_or(&ACCENTS[0]);
        Self { accent: accent.color, dark, high_contrast }
    }

    /// Desktops put white text on their accents, so one is darkened a little if it needs that.
    #[must_use]
    pub fn with_accent(self, color: Rgb) -> Self {
        let mut shades = (0..=12u8).map(|step| color.mix(BLACK, f32::from(step) / 50.0));
        Self { accent: shades.find(|shade| shade.ink() == WHITE).unwrap_or(color), ..self }
    }

    /// Among coloured groups, dim tiles are grey, since a pale accent would pass for a group.
    #[must_use]
    pub fn for_scheme(self, scheme: ColorScheme) -> Self {
        match scheme {
            ColorScheme::Off | ColorScheme::Solved => self,
            _ => Self { accent: DARK_GREY, ..self },
        }
    }

    pub fn fill(self, tint: Tint) -> Rgb {
        match tint {
            Tint::Plain => self.accent,
            // Between a light accent and a light tray there is no room for a third shade.
            Tint::Dim if !self.dark && self.accent.ink() != WHITE => self.accent.mix(GREY, 0.85),
            Tint::Dim => self.accent.mix(self.tray(), 0.66),
            Tint::Red => Rgb(0xd43318),
            Tint::Green => Rgb(0x6cc24f),
            Tint::Blue => Rgb(0x346bd7),
            Tint::Grey if self.dark => Rgb(0x48484e),
            Tint::Grey => Rgb(0xadadb4),
            Tint::Group { index, count, second_shade } if usize::from(count) <= GROUPS.len() => {
                let [first, second] = GROUPS[usize::from(index) % GROUPS.len()];
                if second_shade { second } else { first }
            }
            Tint::Group { index, count, second_shade } => {
                let [first, second] = SPREAD[usize::from(index % 2)];
                let (lightness, chroma) = if second_shade { second } else { first };
                Rgb::from_oklch(lightness, chroma, 0.07 + 0.9 * f32::from(index) / f32::from(count))
            }
        }
    }

    /// The surface that the tiles lie on.
    pub fn tray(self) -> Rgb {
        if self.dark { Rgb(0x161618) } else { Rgb(0xe4e4e7) }
    }

    /// For marks drawn over the tray and the tiles.
    pub fn foreground(self) -> Rgb {
        if self.dark { WHITE } else { Rgb(0x1c1c20) }
    }

    /// The accent as a colour for text and lines on the window's background.
    pub fn accent_text(self) -> Rgb {
        let background = if self.dark { Rgb(0x3a3a3e) } else { Rgb(0xf0f0f0) };
        for step in 0..=20u8 {
            let shade = self.accent.mix(self.foreground(), f32::from(step) / 20.0);
            if shade.contrast(background) >= READABLE {
                return shade;
            }
        }
        self.foreground()
    }
}
