//! Chooses GTK's renderer. Without a GPU, its default draws by OpenGL in software, which takes
//! several times the memory and processor time of Cairo.

use std::path::{Path, PathBuf};
use std::{env, fs};

const RENDERER: &str = "GSK_RENDERER";
const CAIRO: &str = "cairo";

/// Call this before any thread starts.
pub fn choose() {
    if !has_gpu(Path::new("/")) {
        set_unless_chosen(RENDERER, CAIRO);
    }
    if env::var_os(RENDERER).is_some_and(|name| name == CAIRO) {
        leave_drivers_unloaded();
    }
}

/// GTK loads the graphics driver even when Cairo draws. Without a GPU that driver includes LLVM,
/// which takes more memory than all the rest of the program.
fn leave_drivers_unloaded() {
    // Each version complains of the other's spelling.
    if gtk::minor_version() >= 16 {
        set_unless_chosen("GDK_DISABLE", "gl,vulkan");
    } else {
        set_unless_chosen("GDK_DEBUG", "gl-disable");
    }
}

#[expect(unsafe_code, reason = "GTK takes these choices only from the environment")]
fn set_unless_chosen(variable: &str, value: &str) {
    if env::var_os(variable).is_none_or(|chosen| chosen.is_empty()) {
        // SAFETY: there is no other thread that could read the environment meanwhile.
        unsafe { env::set_var(variable, value) };
    }
}

/// A GPU has a render node, or the device of NVIDIA's own driver or of WSL. A plain display
/// adapter, as in most virtual machines, has none of these.
fn has_gpu(root: &Path) -> bool {
    for node in entries(&root.join("dev/dri"), "renderD") {
        let name = node.file_name().unwrap_or_default();
        let device = root.join("sys/class/drm").join(name).join("device");
        if !is_virtio_without_3d(&device) && !is_vmware(&device) {
            return true;
        }
    }
    root.join("dev/nvidiactl").exists() || root.join("dev/dxg").exists()
}

/// QEMU's adapter always has a render node. The first of its feature bits says if it has 3D.
fn is_virtio_without_3d(device: &Path) -> bool {
    entries(device, "virtio")
        .flat_map(|virtio| fs::read(virtio.join("features")))
        .any(|bits| bits.starts_with(b"0"))
}

/// The adapter of VMware and VirtualBox always has a render node too, and no file tells if it has
/// 3D. Cairo is fast enough in either case, whereas OpenGL in software is not.
fn is_vmware(device: &Path) -> bool {
    let facts = fs::read_to_string(device.join("uevent")).unwrap_or_default();
    facts.lines().any(|line| line == "DRIVER=vmwgfx")
}

fn entries(folder: &Path, prefix: &str) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_gpu_with(files: &[(&str, &str)]) -> bool {
        let root = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            let file = root.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, contents).unwrap();
        }
        has_gpu(root.path())
    }

    #[test]
    fn only_a_device_that_can_draw_is_a_gpu() {
        let card = ("dev/dri/card0", "");
        let node = ("dev/dri/renderD128", "");
        let facts = "sys/class/drm/renderD128/device/uevent";
        let features = "sys/class/drm/renderD128/device/virtio0/features";
        assert!(!has_gpu_with(&[]));
        assert!(!has_gpu_with(&[card]));
        assert!(!has_gpu_with(&[card, node, (features, "0100")]));
        assert!(has_gpu_with(&[card, node, (features, "1100")]));
        assert!(!has_gpu_with(&[card, node, (facts, "DRIVER=vmwgfx\nPCI_ID=15AD:0405\n")]));
        assert!(has_gpu_with(&[card, node, (facts, "DRIVER=amdgpu\n")]));
        assert!(has_gpu_with(&[("dev/nvidiactl", "")]));
    }
}
