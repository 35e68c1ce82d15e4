//! The colours of tiles and interface.

use engine::{Message, Tint, pmsg};
use gtk::gdk;

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u32);

pub const WHITE: Rgb = Rgb(0xff_ffff);
pub const BLACK: Rgb = Rgb(0x00_0000);

/// WCAG's least contrast for text.
const READABLE: f32 = 4.5;

impl Rgb {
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
        let pairs = self.channels().into_iter().zip(other.channels());
        Self(pairs.fold(0, |packed, (from, to)| {
            packed << 8 | ((from + (to - from) * amount) * 255.0).round() as u32
        }))
    }

    /// The channels in linear light.
    pub fn linear(self) -> [f32; 3] {
        self.channels()
            .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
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
const GROUPS: [[Rgb; 2]; Tint::GROUPS as usize] = [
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

const GREY: Rgb = Rgb(0x7c7c84);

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

    pub fn fill(self, tint: Tint) -> Rgb {
        match tint {
            Tint::Plain => self.accent,
            // Between a light accent and a light tray there is no room for a third shade.
            Tint::Dim if !self.dark && self.accent.ink() != WHITE => self.accent.mix(GREY, 0.85),
            Tint::Dim => self.accent.mix(self.tray(), 0.66),
            Tint::Group { index, second_shade } => {
                GROUPS[usize::from(index) % GROUPS.len()][usize::from(second_shade)]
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
        let shades =
            (0..=20u8).map(|step| self.accent.mix(self.foreground(), f32::from(step) / 20.0));
        shades
            .into_iter()
            .find(|shade| shade.contrast(background) >= READABLE)
            .unwrap_or(self.foreground())
    }
}
