//! The built-in pictures, and the app's copies of the player's own. All of this waits for the disk.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::time::SystemTime;

use engine::{Message, msg, pmsg};
use gtk::{gdk, gio, glib};
use image::{DynamicImage, ImageFormat};

use super::pieces::{crop_to_shape, texture_of};
use crate::process::config;

/// How many of the player's pictures are kept, beside those that a game needs.
pub const KEPT: usize = 8;
const OWN_PREFIX: &str = "own-";
const DIGEST_LENGTH: usize = 16;
const THUMBNAIL_SUFFIX: &str = "-small";
const THUMBNAIL_SIDE: u32 = 208;

pub struct BuiltIn {
    /// As the settings and saved games have it.
    pub name: &'static str,
    pub title: fn() -> Message,
}

/// The easiest come first: those with one large thing in them, which a child can do.
pub const BUILT_IN: [BuiltIn; 9] = [
    BuiltIn { name: "cat", title: || pmsg!("picture", "Cat") },
    BuiltIn { name: "whale", title: || pmsg!("picture", "Whale") },
    BuiltIn { name: "owl", title: || pmsg!("picture", "Owl") },
    BuiltIn { name: "train", title: || pmsg!("picture", "Train") },
    BuiltIn { name: "balloons", title: || pmsg!("picture", "Balloons") },
    BuiltIn { name: "harbor", title: || pmsg!("picture", "Harbor") },
    BuiltIn { name: "pond", title: || pmsg!("picture", "Pond") },
    BuiltIn { name: "planets", title: || pmsg!("picture", "Planets") },
    BuiltIn { name: "flower", title: || pmsg!("picture", "Flower") },
];

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// A name that the same pixels always get, so that no picture is kept twice.
    pub fn name_for(picture: &DynamicImage) -> String {
        let digest = glib::Checksum::new(glib::ChecksumType::Sha256).and_then(|mut checksum| {
            checksum.update(&picture.width().to_le_bytes());
            checksum.update(picture.as_bytes());
            checksum.string()
        });
        format!("{OWN_PREFIX}{:.DIGEST_LENGTH$}", digest.unwrap_or_default())
    }

    /// `None` if the picture is missing or damaged.
    pub fn load(&self, name: &str) -> Option<DynamicImage> {
        self.read(name, "")
    }

    pub fn thumbnail(&self, name: &str) -> Option<gdk::Texture> {
        let thumbnail = match self.read(name, THUMBNAIL_SUFFIX) {
            Some(stored) => stored,
            None => thumbnail_of(&self.load(name)?),
        };
        Some(texture_of(thumbnail))
    }

    pub fn store(&self, name: &str, picture: &DynamicImage) -> Result<(), Message> {
        self.write(name, "", picture)
            .and_then(|()| self.write(name, THUMBNAIL_SUFFIX, &thumbnail_of(picture)))
            .map_err(|cause| {
                msg!("Cannot write {file}: {cause}", file = self.folder.display(), cause = cause)
            })
    }

    /// The names of the player's pictures, the last played first.
    pub fn recent(&self) -> Vec<String> {
        let Ok(entries) = fs::read_dir(&self.folder) else { return Vec::new() };
        let mut found = Vec::new();
        for entry in entries.flatten() {
            let file_name = entry.file_name();
            if let Some(name) = file_name.to_string_lossy().strip_suffix(".png")
                && is_own(name)
                && let Ok(played) = entry.metadata().and_then(|metadata| metadata.modified())
            {
                found.push((Reverse(played), name.to_owned()));
            }
        }
        found.sort();
        found.into_iter().map(|(_, name)| name).collect()
    }

    pub fn mark_played(&self, name: &str) {
        if is_own(name) {
            _ = File::open(self.path(name, ""))
                .and_then(|file| file.set_modified(SystemTime::now()));
        }
    }

    /// Deletes all but the `kept` most recent pictures and the `needed` ones.
    pub fn prune(&self, kept: usize, needed: &[String]) {
        for name in self.recent().iter().skip(kept).filter(|name| !needed.contains(name)) {
            for suffix in [THUMBNAIL_SUFFIX, ""] {
                _ = fs::remove_file(self.path(name, suffix));
            }
        }
    }

    fn path(&self, name: &str, suffix: &str) -> PathBuf {
        self.folder.join(format!("{name}{suffix}.png"))
    }

    fn read(&self, name: &str, suffix: &str) -> Option<DynamicImage> {
        if is_own(name) {
            let bytes = fs::read(self.path(name, suffix)).ok()?;
            return image::load_from_memory(&bytes).ok();
        }

        let name = BUILT_IN.iter().find(|built_in| built_in.name == name)?.name;
        let path = format!("{}/pictures/{name}{suffix}.webp", config::RESOURCE_PATH);
        let bytes = gio::resources_lookup_data(&path, gio::ResourceLookupFlags::NONE).ok()?;
        image::load_from_memory(&bytes).ok()
    }

    fn write(&self, name: &str, suffix: &str, picture: &DynamicImage) -> io::Result<()> {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
        fs::create_dir_all(&self.folder)?;
        store::write_file(&self.path(name, suffix), |out| out.write_all(png.get_ref()))
    }
}

/// Names come from the settings and the saved game, so none may lead out of the folder.
fn is_own(name: &str) -> bool {
    name.strip_prefix(OWN_PREFIX).is_some_and(|digest| {
        digest.len() == DIGEST_LENGTH && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

fn thumbnail_of(picture: &DynamicImage) -> DynamicImage {
    crop_to_shape(picture, 1, 1).thumbnail_exact(THUMBNAIL_SIDE, THUMBNAIL_SIDE)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use engine::Size;

    use super::super::alike::look_alikes;
    use super::*;

    #[test]
    fn pruning_spares_the_recent_and_the_needed() {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::new(folder.path().into());
        let names = [1, 2, 3, 4].map(|width| {
            let picture = DynamicImage::new_rgb8(width, 1);
            let name = Library::name_for(&picture);
            library.store(&name, &picture).unwrap();
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(width.into());
            File::open(library.path(&name, "")).unwrap().set_modified(long_ago).unwrap();
            name
        });
        library.mark_played(&names[1]);
        library.prune(2, &names[..1]);
        assert_eq!(library.recent(), [1, 3, 0].map(|index| names[index].clone()));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 6);
        assert_eq!(library.load(&names[3]), Some(DynamicImage::new_rgb8(4, 1)));
        assert_eq!(library.load(&names[2]), None);
    }

    #[test]
    fn a_name_is_not_a_path() {
        let folder = tempfile::tempdir().unwrap();
        DynamicImage::new_rgb8(1, 1).save(folder.path().join("outside.png")).unwrap();
        fs::create_dir(folder.path().join("pictures")).unwrap();
        assert_eq!(Library::new(folder.path().join("pictures")).load("../outside"), None);
    }

    #[test]
    fn every_tile_of_a_built_in_picture_can_be_told_from_the_others() {
        crate::process::bundle::register_resources().unwrap();
        let library = Library::new(PathBuf::new());
        let mut confusing = Vec::new();
        for (index, BuiltIn { name, .. }) in BUILT_IN.into_iter().enumerate() {
            assert!(library.read(name, THUMBNAIL_SUFFIX).is_some());
            let picture = library.load(name).unwrap().thumbnail_exact(480, 480);

            // The pictures for children have large plain areas, and are meant for small boards.
            let is_for_children = index < 4;
            let sides = if is_for_children { 2..=5 } else { 2..=6 };
            let mut boards = Vec::new();
            for columns in sides.clone() {
                boards.extend(sides.clone().map(|rows| (columns, rows)));
            }
            if !is_for_children {
                boards.extend([(7, 7), (8, 8)]);
            }

            for (columns, rows) in boards {
                let cropped = crop_to_shape(&picture, columns.into(), rows.into());
                if look_alikes(&cropped, Size::clamped(columns, rows)).contains(&true) {
                    confusing.push(format!("{name} {columns}x{rows}"));
                }
            }
        }
        assert!(confusing.is_empty(), "{confusing:?}");
    }
}
