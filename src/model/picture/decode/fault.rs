//! Why a picture cannot be decoded.

use engine::{Message, msg};

const MAX_PIXELS: u64 = 200_000_000;

/// The numbers are the exit statuses of the decoder's process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Damaged = 10,
    NoLoader,
    TooManyPixels,
    TooMuchMemory,
    Raw,
    Cancelled,
}

impl Fault {
    /// A decoder that crashed has no status of ours, and the picture is the likely cause.
    pub fn of_status(status: Option<i32>) -> Self {
        let reported = [Self::NoLoader, Self::TooManyPixels, Self::TooMuchMemory, Self::Raw];
        reported.into_iter().find(|&fault| Some(fault as i32) == status).unwrap_or(Self::Damaged)
    }

    /// `format` is the name of the file's format, if that is one for pictures.
    pub fn message(self, format: Option<String>) -> Message {
        match (self, format) {
            (Self::Damaged, _) => msg!("The picture is damaged"),
            (Self::NoLoader, None) => msg!("The file is not a picture"),
            (Self::NoLoader, Some(format)) => msg!(
                "This computer cannot read {format} pictures; install support for them, or save the picture as JPEG",
                format = format
            ),
            (Self::TooManyPixels, _) => {
                msg!("The picture is larger than the limit of 200 megapixels")
            }
            (Self::TooMuchMemory, _) => {
                msg!("The picture needs more than the limit of 1 GB of memory; save a smaller copy")
            }
            (Self::Raw, _) => msg!("A camera’s raw file cannot be played; save the photo as JPEG"),
            (Self::Cancelled, _) => msg!("Cancelled"),
        }
    }
}

/// The number of pixels, if that is within the limit.
pub fn count_pixels((width, height): (u32, u32)) -> Result<u64, Fault> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Fault::Damaged),
        pixels @ 1..=MAX_PIXELS => Ok(pixels),
        _ => Err(Fault::TooManyPixels),
    }
}
