//! Decodes in a second process of this program.
//!
//! Most decoders can be neither interrupted nor told how much memory to use. A process can be
//! ended at any moment, gives all its memory back, and takes no game with it if it crashes.
//! It reads the file from standard input, and writes the width, the height and the RGB pixels.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use image::RgbImage;
use solver::Cancel;

use super::fault::Fault;
use super::pixels;

const ARGUMENT: &str = "--internal-decode-picture";
/// This leaves room within 1 GB for the window, and for what a decoder takes between two checks.
const MAX_MEMORY: u64 = 850_000_000;
const CHECK_INTERVAL: Duration = Duration::from_millis(5);

/// Does the decoder's work, if this process was started for that.
pub fn serve_as_decoder() -> Option<ExitCode> {
    if env::args_os().nth(1)? != ARGUMENT {
        return None;
    }
    Some(serve().unwrap_or(ExitCode::FAILURE))
}

fn serve() -> io::Result<ExitCode> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let picture = match pixels::decode(&bytes) {
        Ok(picture) => picture,
        Err(fault) => return Ok(ExitCode::from(fault as u8)),
    };

    let mut output = io::stdout().lock();
    output.write_all(&picture.width().to_le_bytes())?;
    output.write_all(&picture.height().to_le_bytes())?;
    output.write_all(&picture)?;
    output.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// The outer error is one of running the process.
pub fn decode(bytes: Vec<u8>, cancel: &Cancel) -> io::Result<Result<RgbImage, Fault>> {
    // This path still leads to the running program after an upgrade has replaced its file.
    run(Command::new("/proc/self/exe").arg(ARGUMENT), bytes, MAX_MEMORY, cancel)
}

pub(super) fn run(
    decoder: &mut Command,
    bytes: Vec<u8>,
    max_memory: u64,
    cancel: &Cancel,
) -> io::Result<Result<RgbImage, Fault>> {
    // Loaders complain of damaged files on standard error, where the status says enough.
    decoder.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = decoder.spawn()?;
    let input = child.stdin.take();
    let output = child.stdout.take();
    let exchange = thread::spawn(move || {
        // The pipe closes after this statement, which tells the decoder that the file is whole.
        input?.write_all(&bytes).ok()?;
        drop(bytes);
        read_picture(output?)
    });

    if let Err(fault) = watch(&mut child, max_memory, cancel)? {
        return Ok(Err(fault));
    }
    match exchange.join() {
        Ok(Some(picture)) => Ok(Ok(picture)),
        _ => Ok(Err(Fault::Damaged)),
    }
}

/// Waits for the decoder to end, or ends it.
fn watch(child: &mut Child, max_memory: u64, cancel: &Cancel) -> io::Result<Result<(), Fault>> {
    let fault = loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Ok(())),
            Some(status) => return Ok(Err(Fault::of_status(status.code()))),
            None if cancel.is_cancelled() => break Fault::Cancelled,
            None if resident_bytes(child) > Some(max_memory) => break Fault::TooMuchMemory,
            None => thread::sleep(CHECK_INTERVAL),
        }
    };
    child.kill()?;
    child.wait()?;
    Ok(Err(fault))
}

fn resident_bytes(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kibibytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}

fn read_picture(mut output: impl Read) -> Option<RgbImage> {
    let mut sides = [[0; 4]; 2];
    let mut pixels = Vec::new();
    output.read_exact(sides.as_flattened_mut()).ok()?;
    output.read_to_end(&mut pixels).ok()?;
    let [width, height] = sides.map(u32::from_le_bytes);
    RgbImage::from_raw(width, height, pixels)
}
