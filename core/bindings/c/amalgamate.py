"""amalgamate.py BUILD OUT: joins the runtime into OUT/mayfly.c and OUT/mayfly.h.

The files are those that the Meson build in BUILD compiles for libmayfly-runtime. Names that two of them use for
themselves are told apart, and whatever runtime.h does not declare becomes static.
"""

import json
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from c_source import Source

HERE = Path(__file__).resolve().parent
CORE = HERE.parent.parent
PUBLIC = CORE / 'include/mayfly/runtime.h'
INCLUDE = re.compile(r'^#\s*include (?:"(.+)"|<(mayfly/.+)>).*\n', re.M)

# Lanes, the condition, and the processor's features. sim/kernels/choice.c chooses among these.
KERNELS = [
    (1, '1', None),
    (4, 'defined(MF_FOUR_LANES)', None),
    (8, 'defined(MF_WIDE_LANES)', 'avx2'),
    (16, 'defined(MF_WIDE_LANES)', 'avx512f,avx512dq'),
]
INSTRUCTIONS = {1: 'scalar', 4: 'MF_FOUR_LANES', 8: 'avx2', 16: 'avx512'}

# So that any compiler there can read the header.
WINDOWS_API = '#if !defined(MF_API) && defined(_WIN32)\n#define MF_API\n#elif !defined(MF_API)'


class Amalgam:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.targets = json.loads((build / 'meson-info/intro-targets.json').read_text())
        self.public = {name for found in Source(PUBLIC.read_text()).declarations for name in found.objects}

    def sources_of(self, *names: str) -> list[Path]:
        return sorted({Path(path).resolve() for target in self.targets if target['name'] in names
                       for group in target['target_sources'] for path in group.get('sources', [])})

    @cache
    def includes(self, path: Path) -> list[Path]:
        folders = (path.parent, CORE, CORE / 'include', self.build)
        return [next(folder / name for folder in folders if (folder / name).exists()).resolve()
                for name in map(''.join, INCLUDE.findall(path.read_text()))]

    def headers_of(self, paths: list[Path]) -> list[Path]:
        """Each after those that it includes."""
        seen, ordered = {PUBLIC}, []

        def visit(path: Path) -> None:
            for header in self.includes(path):
                if header not in seen:
                    seen.add(header)
                    visit(header)
                    ordered.append(header)

        for path in paths:
            visit(path)
        return ordered

    def parse(self, path: Path) -> Source:
        name = path.relative_to(CORE) if path.is_relative_to(CORE) else path.name
        text = INCLUDE.sub('', path.read_text()).replace('#pragma once\n', '')
        return Source(f'\n/* ---- {name} ---- */\n\n' + re.sub(r'\n{3,}', '\n\n', text))

    @cache
    def names_of(self, path: Path) -> tuple[set[str], set[str]]:
        """The file's static functions and variables, and its types and enumerators."""
        declarations = self.parse(path).declarations
        return ({name for found in declarations if found.is_static for name in found.objects},
                {name for found in declarations for name in found.others})

    def hide(self, source: Source) -> None:
        for found in source.declarations:
            is_ours = not found.is_static and not found.has('__stdcall')
            if is_ours and not self.public.issuperset(found.objects):
                first = found.tokens[0]
                first.text = 'static' if first.text in ('extern', 'MF_API') else 'static ' + first.text

    def join(self) -> str:
        plain = self.sources_of('mayfly-objects', 'mayfly-runtime')
        scalar = self.sources_of('mayfly-scalar')
        vector = self.sources_of('mayfly-sse2', 'mayfly-neon')
        if not (plain and scalar and vector):
            sys.exit('amalgamate.py: the build has no runtime with vector kernels')

        # A header that only the kernels include, and that depends on their width, is repeated for each.
        shared = self.headers_of(plain)
        for header in self.headers_of(scalar):
            contents = (path.read_text() for path in [header, *self.headers_of([header])])
            if header not in shared and not any(re.search(r'\bMF_(LANES|INSTRUCTIONS)\b', text) for text in contents):
                shared.append(header)

        sections = [(shared + plain, '')]
        for lanes, _, _ in KERNELS:
            paths = scalar if lanes == 1 else vector
            sections.append(([path for path in self.headers_of(paths) if path not in shared] + paths, f'_x{lanes}'))

        uses = Counter(name for path in {*shared, *plain, *sections[1][0]}
                       for names in self.names_of(path) for name in names)
        common, *kernels = (self.print_section(paths, suffix, uses) for paths, suffix in sections)
        one_lane, *wider = map(wrap_kernels, KERNELS, kernels)
        preamble = (HERE / 'preamble.h').read_text()
        return f'{preamble}\nMF_BEGIN_SCALAR\n{common}{one_lane}MF_END_SCALAR\n' + ''.join(wider)

    def print_section(self, paths: list[Path], suffix: str, uses: Counter[str]) -> str:
        sources = {path: self.parse(path) for path in paths}
        renamed = {}
        for number, (path, source) in enumerate(sources.items()):
            if suffix or path.suffix == '.c':
                # A struct that a header has promised is the header's.
                promised = {name for header in self.headers_of([path]) for name in self.names_of(header)[1]}
                renamed[path] = [{name: name + suffix + (f'_{number}' if uses[name] > 1 else '')
                                  for name in names - promised} for names in self.names_of(path)]

        text, ending = '', ''
        for path, source in sources.items():
            visible = [renamed[file] for file in [*self.headers_of([path]), path] if file in renamed]
            source.rename(*({old: new for names in visible for old, new in names[kind].items()} for kind in (0, 1)))
            self.hide(source)
            forget = ''.join(f'#undef {name}\n' for name in dict.fromkeys(source.macros))
            text += str(source) + (forget if path.suffix == '.c' else '')
            ending += forget if suffix and path.suffix == '.h' else ''
        return text + ending


def wrap_kernels(kernels: tuple[int, str, str | None], text: str) -> str:
    lanes, condition, features = kernels
    if features:
        text = f'MF_BEGIN_TARGET ("{features}")\n{text}MF_END_TARGET\n'
    return (f'\n#if {condition}\n#define MF_LANES {lanes}\n#define MF_INSTRUCTIONS {INSTRUCTIONS[lanes]}\n{text}'
            '#undef MF_LANES\n#undef MF_INSTRUCTIONS\n#endif\n')


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def main(build: Path, out: Path) -> None:
    licence = (CORE.parent / 'LICENSE').read_text().strip().replace('\n', '\n * ').replace(' \n', '\n')
    notice = f'/* Written by `./dev dist-runtime` from the sources of Mayfly.\n *\n * {licence} */\n\n'
    out.mkdir(parents=True, exist_ok=True)
    write_if_changed(out / 'mayfly.c', notice + Amalgam(build.resolve()).join())
    write_if_changed(out / 'mayfly.h', notice + PUBLIC.read_text().replace('#ifndef MF_API', WINDOWS_API))


if __name__ == '__main__':
    main(*map(Path, sys.argv[1:]))
