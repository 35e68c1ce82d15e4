//! Plays sounds on a thread of its own, through PulseAudio's simple API, which PipeWire serves too.
//!
//! The library is looked for when the first sound plays, so nothing depends on it. `GtkMediaFile`
//! would need no code here, but it ends the process where GStreamer lacks its playback plug-in.

use std::cell::OnceCell;
use std::ffi::{c_char, c_int, c_void};
use std::ptr::{NonNull, null, null_mut};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use super::{RATE, Sound};

/// After this much silence the stream is closed, so that the sound card can sleep.
const IDLE: Duration = Duration::from_secs(3);
const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
/// The buffer that the server is asked for: 20 ms.
const BUFFER_BYTES: u32 = RATE / 50 * SAMPLE_BYTES;
/// `PA_STREAM_PLAYBACK`.
const PLAYBACK: c_int = 1;
/// `PA_SAMPLE_FLOAT32LE` or `PA_SAMPLE_FLOAT32BE`.
const NATIVE_FLOATS: c_int = if cfg!(target_endian = "little") { 5 } else { 6 };

/// Its thread starts with the first sound, and ends with the speaker.
#[derive(Default)]
pub struct Speaker(OnceCell<SyncSender<Sound>>);

impl Speaker {
    /// Never waits. While two sounds are waiting, more are dropped, so none lags far behind.
    pub fn play(&self, sound: Sound) {
        let sender = self.0.get_or_init(|| {
            let (sender, sounds) = mpsc::sync_channel(2);
            _ = thread::Builder::new().name("sound".into()).spawn(move || play_all(&sounds));
            sender
        });
        _ = sender.try_send(sound);
    }
}

fn play_all(sounds: &Receiver<Sound>) {
    let Ok(library) = Library::load() else {
        log::debug!("There is no sound library");
        return;
    };
    while let Ok(mut sound) = sounds.recv() {
        let Some(stream) = library.open() else {
            log::debug!("There is no sound server");
            continue;
        };
        while stream.write(&sound.samples()) {
            let Ok(next) = sounds.recv_timeout(IDLE) else { break };
            sound = next;
        }
    }
}

/// `pa_sample_spec`.
#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// `pa_buffer_attr`. The largest value leaves a length to the server.
#[repr(C)]
struct BufferLengths {
    most: u32,
    target: u32,
    before_start: u32,
    least_request: u32,
    fragment: u32,
}

type New = unsafe extern "C" fn(
    server: *const c_char,
    program: *const c_char,
    direction: c_int,
    device: *const c_char,
    stream: *const c_char,
    spec: *const SampleSpec,
    channel_map: *const c_void,
    lengths: *const BufferLengths,
    error: *mut c_int,
) -> *mut c_void;
type Write = unsafe extern "C" fn(*mut c_void, *const c_void, usize, *mut c_int) -> c_int;
type Free = unsafe extern "C" fn(*mut c_void);

struct Library {
    new: New,
    write: Write,
    free: Free,
    /// The functions above are valid for as long as this lives.
    _loaded: libloading::Library,
}

struct Stream<'a> {
    library: &'a Library,
    handle: NonNull<c_void>,
}

#[allow(unsafe_code)]
impl Library {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: loading libpulse has no preconditions, and each function has the signature that
        // `pulse/simple.h` gives it.
        unsafe {
            let loaded = libloading::Library::new("libpulse-simple.so.0")?;
            let new = *loaded.get::<New>(b"pa_simple_new")?;
            let write = *loaded.get::<Write>(b"pa_simple_write")?;
            let free = *loaded.get::<Free>(b"pa_simple_free")?;
            Ok(Self { new, write, free, _loaded: loaded })
        }
    }

    fn open(&self) -> Option<Stream<'_>> {
        let spec = SampleSpec { format: NATIVE_FLOATS, rate: RATE, channels: 1 };
        let lengths = BufferLengths {
            most: u32::MAX,
            target: BUFFER_BYTES,
            // By default playing starts once the buffer is full. The server may grant a longer
            // buffer than a single click fills, and that click would never be heard.
            before_start: SAMPLE_BYTES,
            least_request: u32::MAX,
            fragment: u32::MAX,
        };
        let name = c"Quinze".as_ptr();
        // SAFETY: every pointer outlives the call, and null asks for the default where it is given.
        let handle = unsafe {
            (self.new)(null(), name, PLAYBACK, null(), name, &spec, null(), &lengths, null_mut())
        };
        Some(Stream { library: self, handle: NonNull::new(handle)? })
    }
}

#[allow(unsafe_code)]
impl Stream<'_> {
    /// Returns false if the server has gone.
    fn write(&self, samples: &[f32]) -> bool {
        let data = samples.as_ptr().cast();
        let bytes = size_of_val(samples);
        // SAFETY: the stream is open, and the call copies exactly the slice.
        unsafe { (self.library.write)(self.handle.as_ptr(), data, bytes, null_mut()) >= 0 }
    }
}

#[allow(unsafe_code)]
impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // SAFETY: the stream is open, and is not used again.
        unsafe { (self.library.free)(self.handle.as_ptr()) }
    }
}
