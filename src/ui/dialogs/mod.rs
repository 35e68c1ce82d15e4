pub mod about;
pub mod files;
pub mod lesson;
pub mod preferences;
pub mod question;
pub mod shortcuts;

mod key_capture;
