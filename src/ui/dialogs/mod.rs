pub mod about;
pub mod lesson;
pub mod preferences;
pub mod shortcuts;

mod key_capture;
