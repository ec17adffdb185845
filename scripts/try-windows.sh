#!/bin/sh
# Builds the Windows archive on Linux, into dist/windows, and tries it under Wine.
# `make try-windows` runs it.
set -eu

# Wine needs a screen, even to build.
if [ "${1:-}" != --on-screen ]; then
    exec xvfb-run -n 80 -a -s '-screen 0 1366x768x24 -ac -noreset' sh "$0" --on-screen
fi

scripts=$PWD/scripts
python=$(realpath --no-symlinks "${PYTHON:?}")
root=${ROOTS:-$HOME/.cache/overfitlab-roots}/wine
windows_python=$root/srv/python
place="/opt/Atelier d’été 学习"

# Debian 12's Wine is too old for Qt.
[ -d "$root" ] || debootstrap --variant=minbase --include=wine,wine64 trixie "$root"
if [ ! -d "$windows_python" ]; then
    micromamba create --yes --quiet --prefix "$windows_python" --platform win-64 \
        --channel conda-forge python=3.12
    # Wine would take lib for Lib, and it aborts in _wmi.
    rm -r "${windows_python:?}/lib" "$windows_python/DLLs/_wmi.pyd"
    # This Python links to libraries whose licences stay behind in conda's cache.
    sed -n 's/.*"extracted_package_dir": "\([^"]*\)".*/\1/p' "$windows_python"/conda-meta/*.json |
        while read -r package; do
            [ ! -d "$package/info/licenses" ] || {
                printf '\n==== %s ====\n\n' "$(basename "$package")"
                find "$package/info/licenses" -type f -exec cat {} +
            }
        done >"$windows_python/LICENSE_LIBRARIES.txt"
fi
uv pip install --quiet --target "$windows_python/Lib/site-packages" --python-version 3.12 \
    --python-platform x86_64-pc-windows-msvc \
    --requirement requirements/app.txt --constraint requirements/dev.txt pyinstaller

# NumPy needs Microsoft's ucrtbase in place of Wine's.
set -- sh "$scripts/in-root.sh" "$root" WINEDEBUG=-all \
    'WINEDLLOVERRIDES=ucrtbase=n,b;winedbg.exe=d;mscoree=;mshtml='

rm -rf build/windows build/try-windows dist/windows "$root$place"
mkdir -p build/windows dist/windows
cp -r LICENSE build.spec main.py pyproject.toml engine gui resources scripts build/windows
chown -R 1000 build/windows
# Python under Wine wants pipes for its standard streams, not files.
(cd build/windows && true | "$@" 'WINEPATH=Z:\srv\python\Library\bin' \
    wine /srv/python/python.exe -m PyInstaller --log-level WARN build.spec 2>&1 | cat)
mv build/windows/dist/*.zip dist/windows

"$python" -m zipfile --extract dist/windows/*.zip "$root$place"
cp "$windows_python/ucrtbase.dll" "$root$place/overfitlab"
install -d -o 1000 build/try-windows
cd build/try-windows
# Otherwise Wine would boot for every command, and the timing would include that.
"$@" wineserver --persistent
trap 'sh "$scripts/in-root.sh" "$root" wineserver --kill' EXIT
"$@" wine wineboot </dev/null >/dev/null 2>&1
"$python" "$scripts/try_commands.py" "$@" wine "$place/overfitlab/overfitlab.exe"
"$python" "$scripts/try_window.py" "$@" wine "$place/overfitlab/Overfit Lab.exe"
echo "Look at the pictures in build/try-windows."
