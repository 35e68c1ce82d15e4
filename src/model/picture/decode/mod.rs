//! Turns any picture that the player brings into an upright, opaque sRGB one of a sensible size.
//!
//! The file is read here, and its [pixels] are decoded in a [process] of their own.

mod color;
mod desktop;
mod fault;
mod large_png;
mod pixels;
mod process;
mod raw;
mod shape;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::Read;

use engine::{Message, msg};
use gtk::prelude::*;
use gtk::{gio, glib};
use image::DynamicImage;
pub use process::serve_as_decoder;
use solver::Cancel;

use self::fault::Fault;

const MAX_BYTES: u64 = 100 << 20;

pub enum Source {
    File(gio::File),
    /// A pasted or dropped image, still encoded.
    Bytes(Vec<u8>),
}

impl Source {
    /// What is taken from the clipboard or a drop, the best first.
    pub const MIME_TYPES: [&str; 10] = [
        "image/png",
        "image/jpeg",
        "image/webp",
        "image/heif",
        "image/heic",
        "image/avif",
        "image/tiff",
        "image/bmp",
        "image/gif",
        "image/svg+xml",
    ];

    /// Reads a paste or a drop. As a `gdk::Texture`, it would be decoded before any limit applied.
    pub async fn receive(stream: gio::InputStream) -> Result<Self, Message> {
        let mut bytes = Vec::new();
        while bytes.len() as u64 <= MAX_BYTES {
            let chunk = stream.read_bytes_future(1 << 20, glib::Priority::DEFAULT).await;
            let chunk = chunk.map_err(|_| Fault::Damaged.message(None))?;
            if chunk.is_empty() {
                return Ok(Self::Bytes(bytes));
            }
            bytes.extend_from_slice(&chunk);
        }
        Err(too_large())
    }

    /// This can take seconds.
    pub fn decode(self, cancel: &Cancel) -> Result<DynamicImage, Message> {
        let bytes = match self {
            Self::File(file) => read(&file, cancel)?,
            Self::Bytes(bytes) => bytes,
        };
        let format = format_name(&bytes);

        // A test's program cannot serve as the decoder.
        let decoded = if cfg!(test) {
            pixels::decode(&bytes)
        } else {
            process::decode(bytes, cancel).map_err(|cause| {
                msg!("Cannot start decoding the picture: {cause}", cause = cause)
            })?
        };
        Ok(decoded.map_err(|fault| fault.message(format))?.into())
    }
}

fn read(file: &gio::File, cancel: &Cancel) -> Result<Vec<u8>, Message> {
    let unreadable = |cause: &dyn Display| {
        msg!("Cannot read {file}: {cause}", file = file.parse_name(), cause = cause)
    };
    // GIO would fetch an address, and Quinze never uses the network.
    let path = file
        .path()
        .ok_or_else(|| msg!("Only files on this computer can be opened; save it first"))?;

    let file = gio::File::for_path(path);
    let attributes = "standard::type,standard::size";
    let info = file.query_info(attributes, gio::FileQueryInfoFlags::NONE, gio::Cancellable::NONE);
    let info = info.map_err(|error| unreadable(&error))?;
    // A pipe or a device might never end.
    if matches!(info.file_type(), gio::FileType::Special | gio::FileType::Directory) {
        return Err(Fault::NoLoader.message(None));
    }
    if info.size() > MAX_BYTES as i64 {
        return Err(too_large());
    }

    let stream = file.read(gio::Cancellable::NONE).map_err(|error| unreadable(&error))?;
    let mut bytes = Vec::with_capacity(info.size().try_into().unwrap_or(0));
    let mut stream = stream.into_read();
    // A file on a mounted share can be slow, so it is read in parts.
    loop {
        let read = (&mut stream).take(1 << 20).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(&error))? == 0 {
            return Ok(bytes);
        }
        if cancel.is_cancelled() {
            return Err(Fault::Cancelled.message(None));
        }
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large());
        }
    }
}

/// The name of the picture format that `bytes` begin like.
fn format_name(bytes: &[u8]) -> Option<String> {
    let (content_type, _) = gio::content_type_guess(None::<&str>, &bytes[..bytes.len().min(4096)]);
    Some(match content_type.strip_prefix("image/")? {
        // People know these photos by the ending of their names.
        "heif" | "heic" => "HEIC/HEIF".to_owned(),
        "svg+xml" => "SVG".to_owned(),
        other => other.rsplit(['-', '.']).next()?.to_uppercase(),
    })
}

fn too_large() -> Message {
    msg!("The picture is larger than the limit of 100 MiB")
}
