"""Gets a target's libraries ready, and writes what make needs to know of them.

Usage: plan.py FOLDER NAME GROUP...

It writes FOLDER/NAME.mk, FOLDER/NAME.notices and FOLDER/include. The environment has what
targets.mk says of the target: SYSTEM, PACKAGES, CXX, SOURCES and the rest.
"""

from __future__ import annotations

import html
import os
import re
import sys
from pathlib import Path

import packaged
from fetch import Fetcher, unpack_foreign
from table import Failure, Library, expand, read_table, write_if_changed


def fill(template: str, values: dict[str, str]) -> str:
    """Does what CMake and Autoconf would. A value that is not given is 0."""
    template = re.sub(r"#cmakedefine01 (\w+)", r"#define \1 @\1@", template)
    template = re.sub(r"#cmakedefine (\w+)(.*)", lambda found:
                      f"#define {found[1]}{found[2]}" * (found[1] in values), template)
    return re.sub(r"@(\w+)@", lambda found: values.get(found[1], "0"), template)


def matching(source: Path, patterns: list[str]) -> set[Path]:
    return {path for pattern in patterns for path in source.glob(pattern)}


def notice_in(file: Path) -> str:
    """Lua's is a quotation in a web page."""
    text = file.read_text(encoding="utf-8", errors="replace")
    quoted = re.search(r"(?s)<BLOCKQUOTE.*</BLOCKQUOTE>", text)
    return html.unescape(re.sub("<.*?>", "", quoted[0])) if quoted else text


class Plan:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.variables: dict[str, list[str]] = {}
        self.rules: list[str] = []
        self.notices: list[str] = []

    def add(self, variable: str, words: list[str]) -> None:
        self.variables.setdefault(variable, []).extend(words)

    def add_notice(self, library: Library, files: list[Path]) -> None:
        if files:
            self.notices.append("\n".join([f"==== {library.name} ====\n", *map(notice_in, files)]))

    def compile(self, library: Library, files: list[Path]) -> None:
        for file in files:
            part = "-".join(file.parts[-3:]).replace("%", "")
            built = f"{self.folder}/obj/{library.name}/{part}.o"
            self.add("MATHS_OBJECTS" if library.name == "musl" else "STATIC_OBJECTS", [built])
            compiler = "LIBRARY_CC" if file.suffix == ".c" else "LIBRARY_CXX"
            self.rules.append(f"{built}: {file} {self.folder}/{library.name}.txt "
                              f"{self.folder}/compilers.txt\n"
                              f"\t$({compiler}) $(FLAGS_OF_{library.name})")
        self.add(f"FLAGS_OF_{library.name}", library.words("flags"))
        recipe = "\n".join(library.text(key) for key in library.row
                           if not key.startswith(("compile", "skip")))
        write_if_changed(self.folder / f"{library.name}.txt", recipe)

    def write(self, name: str, text: str) -> list[Path]:
        """Returns the file, if it is one to compile."""
        path = self.folder / "include" / name
        write_if_changed(path, text)
        return [path] if path.suffix in (".c", ".cpp") else []

    def take_packaged(self, library: Library, found: packaged.Found) -> list[Path]:
        self.add("FLAGS", found.flags)
        self.add("LINK", found.link)
        self.add("FONTS", [str(font) for font in found.fonts])
        self.add_notice(library, packaged.notice_files(library))
        return []

    def take_source(self, library: Library, source: Path) -> list[Path]:
        self.add("FLAGS", [f"-isystem {source / folder}" for folder in library.words("include")])
        self.add("FLAGS", library.words("defines-built"))
        self.add("LINK", library.words("link"))
        self.add("FONTS", [str(font) for font in packaged.find_fonts(library, source)])
        self.add_notice(library, [source / name for name in library.words("notices")])
        values = dict(value.split("=") for value in library.words("values"))
        templates = library.words("templates")
        for name, template in zip(templates[::2], templates[1::2]):
            self.write(name, fill((source / template).read_text(encoding="utf-8"), values))
        files = matching(source, library.words("compile")) - matching(source, library.words("skip"))
        written = library.written()
        for number, line in enumerate(library.text("together").splitlines()):
            joined = files & matching(source, expand(line))
            files -= joined
            written[f"{library.name}_{number}.cpp"] = "".join(
                f'#include "{file.absolute()}"\n' for file in sorted(joined))
        return sorted(files) + [file for name, text in written.items()
                                for file in self.write(name, text)]

    def save(self, name: str) -> None:
        lines = [f"{variable if variable.startswith('FLAGS_OF') else f'{name.upper()}_{variable}'}"
                 f" := {' '.join(words)}" for variable, words in self.variables.items()]
        write_if_changed(self.folder / f"{name}.notices", "\n\n".join(self.notices))
        (self.folder / f"{name}.mk").write_text("\n".join(lines + self.rules) + "\n")


def make_plan(folder: Path, libraries: list[Library]) -> Plan:
    """PACKAGES is "own" for this machine's, "none", or the Debian name of another processor."""
    packages = os.environ["PACKAGES"]
    fonts = [library for library in libraries if library.text("fonts")]
    code = [library for library in libraries if packages != "none" and library not in fonts
            and library.system not in library.words("built-on")]
    packaged.install_missing(fonts + (code if packages == "own" else []))
    if code and packages != "own":
        unpack_foreign([package for library in code for package in library.words("debian")],
                       packages, Path(os.environ["SYSROOT"]))
    plan, fetcher = Plan(folder), Fetcher(Path(os.environ["SOURCES"]))
    for library in libraries:
        found = packaged.find(library) if library in fonts + code else None
        files = (plan.take_packaged(library, found) if found else
                 plan.take_source(library, fetcher.fetch(library)))
        if implementation := library.text("implementation"):
            files += plan.write(f"{library.name}.c", implementation + "\n")
        plan.add("FLAGS", library.words("defines"))
        plan.compile(library, files)
    return plan


def main() -> None:
    folder, name, *groups = sys.argv[1:]
    table = Path(os.environ.get("LIBRARY_TABLE", Path(__file__).with_name("table.ini")))
    try:
        make_plan(Path(folder), read_table(table, os.environ["SYSTEM"], groups)).save(name)
    except Failure as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
