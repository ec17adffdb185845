#!/bin/sh
# On Debian and its relatives, makes sure of the libraries that Qt's wheels leave to the system.
# As root it installs those that are missing; otherwise it prints the line that would.
set -eu

python=${1:-python3}
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Overfit Lab needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12" >&2
    exit 1
fi
command -v dpkg-query >/dev/null || exit 0

wanted="libdbus-1-3 libegl1 libfontconfig1 libfreetype6 libgl1 libglib2.0-0 libgomp1 libx11-6
libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1
libxcb-xfixes0 libxcb-xkb1 libxcb1 libxkbcommon0 libxkbcommon-x11-0"
"$python" -c 'import ensurepip' 2>/dev/null || wanted="$wanted python3-venv"

missing=
for package in $wanted; do
    # Newer releases add "t64" to some names.
    dpkg-query --show --showformat '${db:Status-Status}\n' "$package" "${package}t64" 2>/dev/null |
        grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" -ne 0 ]; then
    echo "Some system libraries are missing. Run this line, then try again:" >&2
    echo "    sudo apt-get update && sudo apt-get install$missing" >&2
    exit 1
fi
apt-get update -qq
# shellcheck disable=SC2086
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >/dev/null
