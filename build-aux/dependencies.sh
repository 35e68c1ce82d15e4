# shellcheck shell=bash
# Sourced from the top of the checkout. `need build test` says which of the packages that
# packages.tsv lists for those purposes are missing, and installs them and a recent enough Rust.

need() {
    need_packages "$@"
    pkg-config --print-errors --exists 'gtk4 >= 4.8' 'libadwaita-1 >= 1.2' ||
        fail "Quinze needs GTK 4.8 and libadwaita 1.2, as in Debian 12 or Ubuntu 24.04."
    need_rust >&2
}

need_packages() {
    local missing
    if [[ -z $(package_manager) ]]; then
        echo "This distribution is not one that the script knows. Debian calls what is needed:"
        packages_for "$@" | xargs
    else
        mapfile -t missing < <(packages_for "$@" | not_installed)
        ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
    fi >&2
}

fail() {
    echo "$*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        fail "Run this as root, then try again: $*"
    fi
}

# By the distribution's family, since one can install another's package manager.
package_manager() {
    case $(grep -E '^ID(_LIKE)?=' /etc/os-release) in
        *debian* | *ubuntu*) echo apt ;;
        *fedora*) echo dnf ;;
        *arch*) echo pacman ;;
    esac
}

packages_for() {
    local column=2
    case $(package_manager) in
        dnf) column=3 ;;
        pacman) column=4 ;;
    esac
    awk -F '\t' -v wanted=" $* " -v column=$column \
        'index(wanted, " " $1 " ") && $column != "-" { print $column }' build-aux/packages.tsv
}

not_installed() {
    local manager package
    manager=$(package_manager)
    while read -r package; do
        case $manager in
            apt) [[ $(dpkg-query -Wf '${db:Status-Abbrev}' "$package") == *[ih]i* ]] ;;
            dnf) rpm -q --whatprovides "$package" ;;
            pacman) pacman -T "$package" ;;
        esac &>/dev/null || echo "$package"
    done
}

update_apt_once() {
    # One unreachable third-party source should not stop the rest.
    [[ -v apt_updated ]] || as_root apt-get update -qq || true
    apt_updated=1
}

install_packages() {
    echo "Missing, and about to be installed: $*"
    case $(package_manager) in
        apt)
            update_apt_once
            as_root env DEBIAN_FRONTEND=noninteractive \
                apt-get install -y --no-remove --no-install-recommends "$@" ||
                fail "This script never removes a package. If apt has to, as for a newer Rust," \
                    "decide for yourself with 'sudo apt install $*', or get Rust with rustup."
            ;;
        dnf) as_root dnf install -y "$@" ;;
        pacman)
            as_root pacman -S --needed --noconfirm "$@" ||
                fail "If the package lists are old, run 'pacman -Syu', then try again."
            ;;
    esac
}

rust_floor() {
    sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml
}

reaches_rust_floor() {
    [[ $1 == [0-9]* ]] && printf '%s\n' "$(rust_floor)" "$1" | sort --version-sort --check=quiet
}

rust_is_recent() {
    hash -r
    have cargo && reaches_rust_floor "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)"
}

apt_has_recent() {
    reaches_rust_floor "$(LC_ALL=C apt-cache policy "$1" | sed -n 's/ *Candidate: //p')"
}

need_rust() {
    rust_is_recent && return
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    rust_is_recent && return
    # Leave the user's default toolchain as it is.
    have rustup && export RUSTUP_TOOLCHAIN=stable
    rust_is_recent && return

    echo "Missing: Rust $(rust_floor) or later."
    have rustup || install_rust_package
    if have rustup; then
        export RUSTUP_TOOLCHAIN=stable
        rustup toolchain install stable --profile minimal
    fi
    rust_is_recent || fail "Install Rust $(rust_floor) or later with rustup, then try again."
}

install_rust_package() {
    case $(package_manager) in
        apt)
            update_apt_once
            if apt_has_recent rustc; then
                install_packages rustc cargo
            elif apt_has_recent rustc-web; then
                install_packages rustc-web cargo-web
            elif LC_ALL=C apt-cache policy rustup | grep 'Candidate: [0-9]' >/dev/null; then
                install_packages rustup
            fi
            ;;
        dnf) install_packages rust cargo && as_root dnf upgrade -y rust cargo ;;
        pacman) install_packages rust ;;
    esac
}
