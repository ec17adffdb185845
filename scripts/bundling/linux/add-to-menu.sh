#!/bin/sh
# Adds Overfit Lab to this user's menu of applications. Run it again if the folder moves.
set -eu

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cat "$here/overfitlab.svg" >"$data/icons/hicolor/scalable/apps/overfitlab.svg"

# A desktop entry is unescaped twice: as a value, and then as a command.
program=$(printf '%s\n' "$here/overfitlab" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/overfitlab.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/overfitlab.desktop"
echo "Overfit Lab is in the menu. To take it out, delete $data/applications/overfitlab.desktop"
