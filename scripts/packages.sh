# shellcheck shell=bash disable=SC2034
# The Debian packages that Spillway needs, and how to get them. Sourced by the other scripts.

build_packages=(
    g++ cmake ninja-build pkg-config
    libhwy-dev libfmt-dev libglm-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev libpng-dev zlib1g-dev
    libglfw3-dev python3-glad libimgui-dev libstb-dev libegl-dev libgl-dev libopengl-dev libgl1-mesa-dri
    libmuparser-dev libzstd-dev fonts-inter fonts-font-awesome ffmpeg libgdal-dev libopenmpi-dev openmpi-bin
)
test_packages=(libgtest-dev libgmock-dev libx11-dev xvfb xdotool python3-vtk9 python3-numpy)

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Without apt it can only say what is needed, and leave it to CMake to find that.
install_missing() {
    local package missing=()
    if ! has_apt; then
        echo "This is not a Debian system. Spillway needs your system's versions of: $*"
        return
    fi
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        return 1
    fi
    echo "Installing ${missing[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# Debian ships ImGui's back ends as documentation, which slim images leave out. This unpacks them into FOLDER.
recover_imgui_backends() {
    local folder=$1 source=usr/share/doc/libimgui-dev/examples/backends/imgui_impl_glfw.cpp
    if ! has_apt || [ -e "/$source" ] || [ -e "$folder/$source" ]; then return; fi
    echo "Unpacking libimgui-dev for its back-end sources"
    mkdir -p "$folder"
    (
        cd "$folder" || exit
        apt-get -qq download libimgui-dev 2>/dev/null || { as_root apt-get -qq update && apt-get -qq download libimgui-dev; }
        dpkg -x libimgui-dev_*.deb . && rm libimgui-dev_*.deb
    )
}
