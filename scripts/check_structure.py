#!/usr/bin/env python3
"""Checks that src/ keeps the structure that docs/architecture.md describes.

  order    a folder includes only those before it; solve/ only core/; cli/ only the public API
  json     only io/ uses jansson
  options  only io/ looks into options: the functions of io/options.h and io/keys.h, and their members
  kind     a kind's name is spelt only in its descriptor. The keys in a schema's rules pass, and so
           does a line with the comment /* not the kind */
  cycle    no modules include each other in a circle, where x.c and x.h are one module
  header   each function of x.c that is not static is declared in x.h, or in the public API

It prints one line for each fault, and exits with 1 if there is any.
"""
import argparse
import os
import re
import sys
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Iterator

FOLDERS = ("core", "expr", "law", "sim", "table", "experiment", "solve", "model", "infer", "result", "io", "report", "export",
           "command", "cli")
MAY_ONLY_INCLUDE = {"solve": ("core", "solve"), "cli": ("cli",)}
OPTION_HEADERS = ("io/options.h", "io/keys.h")

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.MULTILINE)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<](.+?)[">]', re.MULTILINE)
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")
# Its name may come from a macro, as in PER_ISA(name)(...).
FUNCTION_NAME = re.compile(r"(?:\b[A-Z_]+\((?=\w+\)\())?\b(\w+)\)?\s*\((?!\*)")
STATIC_MACRO = re.compile(r"#[ \t]*define[ \t]+(\w+)[\s\\]+static\b")
JANSSON = re.compile(r"\bjansson\.h|\bjson_t\b|(?<![\w.>])json_[a-z_]+(?=\s*\()")
OPTION_MEMBER = re.compile(r"\b\w*(?:options|flags)(?:->|\.)(?:first|last|laws|on_progress|on_warning)\b|->key->\w+")
DESCRIPTOR_NAME = re.compile(r'\bifit_kind\s+\w+\s*=\s*\{[^;]*?\.name\s*=\s*("[^"]+")')


def blank(match: re.Match[str]) -> str:
    """Spaces in the place of a match, so that all else keeps its offset and line."""
    return re.sub(r"[^\n]", " ", match.group())


@dataclass(frozen=True, order=True)
class Fault:
    path: str
    line: int
    rule: str
    message: str


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path  # within src/
        self.folder = path.split("/")[0]
        self.module = os.path.splitext(path)[0]
        self.text = text
        self.uncommented = COMMENT_OR_LITERAL.sub(lambda m: blank(m) if m.group()[0] == "/" else m.group(), text)
        self.code = COMMENT_OR_LITERAL.sub(blank, text)

    def fault(self, offset: int, rule: str, message: str) -> Fault:
        return Fault(self.path, self.text.count("\n", 0, offset) + 1, rule, message)

    def functions(self, ending: str, static_macros: Iterable[str] = ()) -> dict[str, int]:
        """The offsets of the functions that are not static, and are defined ("{") or declared (";")."""
        passed_over = {"static", "typedef", "_Static_assert", "=", *static_macros}
        code = ATTRIBUTE.sub(blank, DIRECTIVE.sub(blank, re.sub(r"extern\s+\{", blank, self.code)))
        found: dict[str, int] = {}
        depth = start = 0
        for mark in re.finditer(r"[{};]", code):
            head = code[start:mark.start()]
            name = FUNCTION_NAME.search(head) if depth == 0 and mark.group() == ending else None
            if name and passed_over.isdisjoint(re.findall(r"\w+|=", head)):
                found[name.group(1)] = start + name.start(1)
            depth += {"{": 1, "}": -1, ";": 0}[mark.group()]
            start = mark.end()
        return found


def read_sources(folder: Path) -> dict[str, Source]:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.[ch]"))}
    return {name: Source(name, path.read_text(encoding="utf-8")) for name, path in paths.items()}


class Tree:
    def __init__(self, root: Path) -> None:
        self.sources = read_sources(root / "src")
        self.public = {name for header in read_sources(root / "include").values() for name in header.functions(";")}

    def includes(self, source: Source) -> Iterator[tuple[int, Source]]:
        for match in INCLUDE.finditer(source.uncommented):
            beside = os.path.normpath(os.path.join(os.path.dirname(source.path), match.group(1)))
            included = self.sources.get(beside) or self.sources.get(match.group(1))
            if included:
                yield match.start(1), included

    def declared_in(self, path: str) -> set[str]:
        return set(self.sources[path].functions(";")) if path in self.sources else set()

    def outside_io(self) -> list[Source]:
        return [source for source in self.sources.values() if source.folder != "io"]


def check_order(tree: Tree) -> Iterator[Fault]:
    for source in tree.sources.values():
        if source.folder not in FOLDERS:
            yield source.fault(0, "order", f"{source.folder} has no place in the order of the folders")
            continue
        allowed = MAY_ONLY_INCLUDE.get(source.folder, FOLDERS[:FOLDERS.index(source.folder) + 1])
        for offset, included in tree.includes(source):
            if included.folder not in allowed:
                yield source.fault(offset, "order", f"{source.folder}/ may not include {included.path}")


def check_json(tree: Tree) -> Iterator[Fault]:
    for source in tree.outside_io():
        uses = [(match.start(), match.group()) for match in JANSSON.finditer(source.code)]
        uses += [(offset, header.path) for offset, header in tree.includes(source)
                 if header.folder == "io" and JANSSON.search(header.code)]
        if uses:
            yield source.fault(min(uses)[0], "json", f"{min(uses)[1]} is for io/ alone")


def check_options(tree: Tree) -> Iterator[Fault]:
    lookups = {name for header in OPTION_HEADERS for name in tree.declared_in(header)} - tree.public
    for source in tree.outside_io():
        calls = [match for match in re.finditer(r"\bifit_\w+", source.code) if match.group() in lookups]
        for match in (*calls, *OPTION_MEMBER.finditer(source.code)):
            yield source.fault(match.start(), "options", f"{match.group()} is for io/ alone")


def check_kinds(tree: Tree) -> Iterator[Fault]:
    descriptors = {match.group(1): (source.path, match.start(1))
                   for source in tree.sources.values() for match in DESCRIPTOR_NAME.finditer(source.uncommented)}
    for source in tree.sources.values():
        for literal in COMMENT_OR_LITERAL.finditer(source.text):
            name, start = literal.group(), literal.start()
            if name not in descriptors or descriptors[name] == (source.path, start):
                continue
            is_key = source.text.endswith(("IFIT_FIELD(", "IFIT_ITEMS("), 0, start)
            if not is_key and "/* not the kind */" not in source.text[start:].partition("\n")[0]:
                yield source.fault(start, "kind", f"{name} is spelt outside its descriptor in {descriptors[name][0]}")


def shortest_way(edges: dict[str, set[str]], start: str, goal: str) -> list[str]:
    """The modules from start to goal, or none."""
    ways, seen = deque([[start]]), {start}
    while ways:
        way = ways.popleft()
        if way[-1] == goal:
            return way
        ways.extend([*way, module] for module in sorted(edges[way[-1]] - seen))
        seen |= edges[way[-1]]
    return []


def check_cycles(tree: Tree) -> Iterator[Fault]:
    uses = [(source, offset, header.module) for source in tree.sources.values()
            for offset, header in tree.includes(source) if header.module != source.module]
    edges: dict[str, set[str]] = {source.module: set() for source in tree.sources.values()}
    for source, _, module in uses:
        edges[source.module].add(module)
    for source, offset, module in uses:
        way_back = shortest_way(edges, module, source.module)
        if way_back:
            yield source.fault(offset, "cycle", " -> ".join([source.module, *way_back]))


def check_headers(tree: Tree) -> Iterator[Fault]:
    static_macros = [name for source in tree.sources.values() for name in STATIC_MACRO.findall(source.code)]
    for source in tree.sources.values():
        if not source.path.endswith(".c"):
            continue
        declared = tree.declared_in(f"{source.module}.h") | tree.public | {"main"}
        for name, offset in source.functions("{", static_macros).items():
            if name not in declared:
                yield source.fault(offset, "header", f"{name} is not static, and not declared in {source.module}.h")


CHECKS = (check_order, check_json, check_options, check_kinds, check_cycles, check_headers)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="report only these folders or files, as in src/solve")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parent.parent,
                        help="the folder that holds src/ and include/ (default: this project)")
    arguments = parser.parse_args()
    wanted = [Path(path) for path in arguments.paths or ["src"]]
    for path in wanted:
        if path.parts[:1] != ("src",) or not (arguments.root / path).exists():
            parser.error(f"{path} is not src or a path within it, in {arguments.root}")

    tree = Tree(arguments.root)
    faults = sorted(fault for check in CHECKS for fault in check(tree)
                    if any(Path("src", fault.path).is_relative_to(path) for path in wanted))
    for fault in faults:
        print(f"src/{fault.path}:{fault.line}: {fault.rule}: {fault.message}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
