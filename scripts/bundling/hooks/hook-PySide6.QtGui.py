"""Replaces PyInstaller's hook, which takes every plugin, and with them GTK, QML and a network."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

PLUGINS = {
    *("qxcb", "qwindows", "qcocoa"),
    "qoffscreen",  # for `check` and `export`
    *("qsvg", "qsvgicon"),  # for the style sheet and the window's icon
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),  # accents, on Linux
    "qxdgdesktopportal",  # the desktop's own file dialogs, on Linux
}

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [entry for entry in binaries if Path(entry[0]).stem.removeprefix("lib") in PLUGINS]
