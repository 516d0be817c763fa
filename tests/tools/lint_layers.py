"""Checks the includes of src/ against the layers of docs/architecture.md.

Usage: lint_layers.py SRC_FOLDER
"""

import re
import sys
from pathlib import Path

LAYERS = """base platform io sim param asset world scene replay editor script gpu render objects
            display handles ui cli describe export session pack app""".split()
# How a library's headers start, and the one layer that may include them.
LIBRARIES = {"cJSON": "param", "stb_": "asset", "fontconfig/": "asset",
             "lua": "script", "lauxlib": "script", "glad/": "gpu", "GLFW/": "display",
             "EGL/": "display", "imgui": "ui", "backends/imgui": "ui",
             "tiny_": "asset", "draco/": "asset", "meshoptimizer.h": "asset",
             "webp/": "asset", "Imf": "asset", "hb": "asset", "fribidi.h": "asset",
             "minizip/": "io",
             "png.h": "asset", "zlib.h": "asset", "iconv.h": "base", "immintrin.h": "sim",
             "wasm_simd128.h": "sim", "emscripten/html5_webgl.h": "display",
             "emscripten/em_macros.h": "app"}
# What every system has, and any layer may include. Every other header is taken for one system's.
PORTABLE = re.compile(r"cglm/.*|[a-z_]+|(assert|ctype|errno|float|inttypes|limits|locale|math|"
                      r"setjmp|std[a-z]+|strings?|time)\.h")
SYSTEMS = ("posix", "linux", "macos", "windows", "web")
DRAWING = ("gpu/", "render/")


def read_includes(source):
    """For each file, by its path in src/: the line and the name of each include."""
    return {str(path.relative_to(source)):
            [(number, found[1]) for number, line in enumerate(path.read_text().splitlines(), 1)
             if (found := re.match(r'\s*#\s*include\s*["<]([^">]+)', line))]
            for path in sorted(source.rglob("*")) if path.suffix in (".c", ".cpp", ".h", ".inc")}


def reaches_drawing(name, includes, seen):
    if name in seen or name not in includes:
        return False
    seen.add(name)
    return name.startswith(DRAWING) or any(
        reaches_drawing(other, includes, seen) for _, other in includes[name])


def is_for_one_system(file):
    is_low = file.startswith(("platform/", "base/utf16_"))
    return is_low and Path(file).stem.rpartition("_")[2] in SYSTEMS


def fault(file, name, includes):
    """What is wrong with one include, or None."""
    here, there = file.split("/"), name.split("/")
    if name not in includes:
        # Windows has a process.h of its own.
        is_beside = "/".join([*here[:-1], name]) in includes and not is_for_one_system(file)
        if ".." in there or is_beside:
            return "name a header by its path from src/"
        owner = next((layer for start, layer in LIBRARIES.items() if name.startswith(start)), None)
        if owner:
            return f"only {owner}/ may use this library" if owner != here[0] else None
        if PORTABLE.fullmatch(name) or name.startswith("shaders/") or is_for_one_system(file):
            return None
        return "only a system's own file in platform/ may use this header"
    if there[0] not in LAYERS or LAYERS.index(there[0]) > LAYERS.index(here[0]):
        return f"{here[0]}/ may use only the layers above it"
    if name == "script/internal.h" and here[0] != "script":
        return "this would carry Lua out of script/"
    if name == "gpu/gl.h" and (here[0] != "gpu" or file.endswith(".h")):
        return "this would carry OpenGL out of gpu/"
    if name == "render/internal.h" and here[0] != "render":
        return "a type meets the renderer through its Frame"
    is_of_a_type = there[0] == "objects" and len(there) > 2
    if is_of_a_type and here[:2] != there[:2]:
        return "a type is met only through its faces and the registry"
    simulates = file == "objects/registry.c" or here[1:] == [here[1], here[1] + ".c"]
    if simulates and reaches_drawing(name, includes, set()):
        return "a type's simulating half may not see OpenGL"
    return None


def opengl_calls(source, file):
    """The line and the name of each, which would link even with no header."""
    lines = [] if file.startswith("gpu/") else (source / file).read_text().splitlines()
    return [(number, found[0]) for number, line in enumerate(lines, 1)
            if (found := re.search(r"\b(glad_)?gl[A-Z][a-z]\w+", line))]


def main():
    source = Path(sys.argv[1])
    includes = read_includes(source)
    problems = []
    for file, lines in includes.items():
        if file.split("/")[0] not in LAYERS:
            problems.append(f"{source / file}: error: this is in none of the layers")
            continue
        problems += [f"{source / file}:{number}: error: {name}: {why}" for number, name in lines
                     if (why := fault(file, name, includes))]
        problems += [f"{source / file}:{number}: error: {name}: only gpu/ may call OpenGL"
                     for number, name in opengl_calls(source, file)]
    for problem in problems:
        print(problem)
    return 1 if problems or not includes else 0


if __name__ == "__main__":
    sys.exit(main())
