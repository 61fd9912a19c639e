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
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    [[ ${apt_is_updated:-} ]] || "${as_root[@]}" apt-get update -qq >&2
    apt_is_updated=yes
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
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
