"""Gathers the licences of everything that a build holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from bundling.contents import Entry

_LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)


def gather_notices(project: Path, entries: list[Entry], folder: Path) -> Path:
    shutil.copytree(Path(__file__).with_name("licences"), folder)
    found = [*_of_project(project), *_of_python(), *_of_packages(entries), *_of_debian(entries)]
    for name, source in found:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    return folder


def _of_project(project: Path) -> Iterator[tuple[str, Path]]:
    yield "Overfit Lab.txt", project / "LICENSE"
    for notice in project.glob("resources/*/*/NOTICE.txt"):
        yield f"Overfit Lab {notice.parent.name}.txt", notice


def _of_python() -> Iterator[tuple[str, Path]]:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for file in Path(folder).glob("LICENSE*"):
            yield f"Python/{file.name}", file


def _of_packages(entries: list[Entry]) -> Iterator[tuple[str, Path]]:
    owners = metadata.packages_distributions()
    modules = {re.split(r"[./\\]", name)[0] for name, _, _ in entries}
    # PyInstaller's launcher is in every build too.
    packages = {owner for module in modules for owner in owners.get(module, [])} | {"pyinstaller"}
    for package in map(metadata.distribution, packages - {"overfitlab"}):
        for file in package.files or []:
            if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file)):
                # Flat, because NumPy's own paths could pass the longest that Windows allows.
                name = "-".join([part for part in file.parts[1:] if part != "licenses"][-3:])
                yield f"{package.name} {package.version}/{name}", Path(file.locate())


def _of_debian(entries: list[Entry]) -> Iterator[tuple[str, Path]]:
    libraries = [source for _, source, _ in entries if source.startswith(("/lib", "/usr/lib"))]
    if not (libraries and shutil.which("dpkg-query")):
        return
    # dpkg knows each by only one of its two paths, under /lib or under /usr/lib.
    patterns = [f"*{source.removeprefix('/usr')}" for source in libraries]
    search = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    for package in {line.partition(":")[0] for line in search.stdout.splitlines()}:
        yield f"System libraries/{package}.txt", Path("/usr/share/doc", package, "copyright")
    for text in Path("/usr/share/common-licenses").iterdir():
        yield f"System libraries/common-licenses/{text.name}", text
