//! Where the history lies, and where solves wait for it.

use std::path::PathBuf;

use gtk::glib;
use store::Outbox;

use crate::process::config;

pub struct Folders {
    pub data: PathBuf,
    /// Solves wait in the first of these that works. The system must never empty them.
    pub spare: Vec<PathBuf>,
    /// Earlier releases let solves wait here.
    pub old_spare: Vec<PathBuf>,
}

impl Folders {
    /// The player's real folders.
    pub fn of_user() -> Self {
        Self {
            data: config::data_dir(),
            spare: vec![config::state_dir(), config::data_dir()],
            old_spare: vec![config::cache_dir(), glib::user_runtime_dir().join("quinze")],
        }
    }

    pub fn outbox(&self) -> Outbox {
        // Several histories can share a spare folder, so the files are named after their history.
        let data = self.data.as_os_str().as_encoded_bytes();
        let digest = glib::compute_checksum_for_data(glib::ChecksumType::Sha1, data);
        let prefix = format!("unsaved-{:.12}", digest.unwrap_or_default().as_str());
        Outbox::new(self.spare.clone(), prefix)
    }
}
