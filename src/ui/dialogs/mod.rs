pub mod about;
pub mod export;
pub mod import;
pub mod lesson;
pub mod preferences;
pub mod recovery;
pub mod shortcuts;

mod key_capture;
