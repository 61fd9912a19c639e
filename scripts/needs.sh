# Sourced by the other scripts: installs the Debian packages that are missing, and says so.

# need WHY PACKAGE...
need() {
    local why=$1 missing=() package
    shift
    command -v dpkg-query >/dev/null || return 0
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing $why: ${missing[*]}" >&2
    update_apt
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_apt() {
    [[ ${apt_is_updated:-} ]] || as_root apt-get update -qq >&2
    apt_is_updated=yes
}

# need_target TRIPLE
need_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" >&2
}

need_compiler() {
    command -v c++ >/dev/null || need "a C++ compiler, for imgui and FLIP" g++
}

need_vulkan() {
    need "the Vulkan loader" libvulkan1
    compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null ||
        need "the software Vulkan driver" mesa-vulkan-drivers
}

need_x11() {
    need "the X11 libraries that a window loads" libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
}

need_opengl() {
    need "a software OpenGL, which must give the same results" libegl1 libegl-mesa0 libgl1-mesa-dri
}

# Builds the program and sets ZANDBAK to it, unless that names one already.
need_program() {
    [[ -z ${ZANDBAK:-} ]] || return 0
    need_compiler
    need_vulkan
    cargo build --release --locked --bin zandbak
    ZANDBAK=${CARGO_TARGET_DIR:-target}/release/zandbak
}
