//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Creates the folder if need be. The draft has one fixed name, so that crashes leave no litter;
/// a folder therefore takes one writer at a time.
pub fn replace(folder: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = folder.join("draft");
    let mut file = File::create(&draft)?;
    file.write_all(contents)?;
    file.sync_data()?;
    fs::rename(draft, folder.join(name))
}
