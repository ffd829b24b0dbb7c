"""The C runtime. Its declarations are read from its own header, so they cannot differ from it."""

import re
from pathlib import Path
from typing import Any

import cffi

HERE = Path(__file__).parent

ffi: Any = cffi.FFI()
ffi.cdef(re.sub(r'^#(?!define \w+ \d+$).*$|\bMF_(API|BEGIN_DECLS|END_DECLS)\b', '',
                (HERE / 'mayfly.h').read_text('utf-8'), flags=re.M))
lib: Any = ffi.dlopen(str(HERE / 'libmayfly-runtime.so'))


def text(pointer: Any) -> str:
    return str(ffi.string(pointer), 'utf-8', 'replace') if pointer else ''


def words(enum: str) -> dict[int, str]:
    """From each number of a C enum to its name less the prefix: MF_CAUSE_AGE is "age"."""
    return {number: name.split('_', 2)[2].lower() for number, name in ffi.typeof(enum).elements.items()}
