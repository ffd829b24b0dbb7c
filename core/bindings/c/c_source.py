"""Just enough of C's grammar to find what a file declares at file scope, and to rename it."""

import re
from dataclasses import dataclass, field
from typing import Iterator

TOKEN = re.compile(r'''/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\\n|\.?\d[\w.]*|\w+|->|.''', re.S)
NAME = re.compile(r'[A-Za-z_]\w*')
TAGS = ('struct', 'union', 'enum')


@dataclass
class Token:
    text: str
    in_directive: bool


@dataclass
class Declaration:
    """What stands at file scope up to a semicolon, or to the end of a function."""

    tokens: list[Token]
    objects: list[str] = field(default_factory=list)  # functions and variables
    others: list[str] = field(default_factory=list)  # types, tags and enumerators

    def has(self, word: str) -> bool:
        return any(token.text == word for token in self.tokens)

    @property
    def is_static(self) -> bool:
        return self.has('static') or any(token.text.endswith('LANES_INLINE') for token in self.tokens)


def is_macro_call(words: list[str], place: int) -> bool:
    word = words[place]
    return (word.isupper() or word.startswith('_')) and words[place + 1:place + 2] == ['(']


def end_of_group(words: list[str], place: int) -> int:
    """The place of the bracket that closes the one at `place`."""
    depth = 0
    for end in range(place, len(words)):
        depth += (words[end] in '([{') - (words[end] in ')]}')
        if depth == 0:
            return end
    raise ValueError('a bracket is not closed: ' + ' '.join(words[place:place + 12]))


def declarator_names(words: list[str]) -> Iterator[str]:
    name, place, in_value = None, 0, False
    while place < len(words):
        word = words[place]
        if is_macro_call(words, place):
            place = end_of_group(words, place + 1)
        elif word == '(' and words[place + 1] == '*' and not in_value:
            pass  # the name of a pointer to a function is inside
        elif word in '([{':
            place = end_of_group(words, place)
        elif word in TAGS and NAME.fullmatch(words[place + 1]):
            place += 1
        elif word == '=':
            in_value = True
        elif word == ',':
            yield from [name] if name else []
            name, in_value = None, False
        elif NAME.fullmatch(word) and not in_value and word not in (*TAGS, 'const', 'void', 'static'):
            name = word
        place += 1
    yield from [name] if name else []


def tags_and_enumerators(words: list[str]) -> Iterator[str]:
    for place, word in enumerate(words[:-2]):
        if word not in TAGS or '{' not in words[place + 1:place + 3]:
            continue
        start = words.index('{', place)
        yield from words[place + 1:start]
        if word == 'enum':
            body = words[start:end_of_group(words, start)]
            yield from (after for before, after in zip(body, body[1:]) if before in '{,' and NAME.fullmatch(after))


class Source:
    def __init__(self, text: str) -> None:
        self.tokens: list[Token] = []
        in_directive = False
        for word in TOKEN.findall(text):
            in_directive = word == '#' or (in_directive and word != '\n')
            self.tokens.append(Token(word, in_directive))
        self.words = [token for token in self.tokens
                      if token.text.strip('\\ \n') and token.text[:2] not in ('/*', '//')]
        self.macros = re.findall(r'^\s*#\s*define\s+(\w+)', text, re.M)
        self.declarations = list(self.split())

    def __str__(self) -> str:
        return ''.join(token.text for token in self.tokens)

    def split(self) -> Iterator[Declaration]:
        code = [token for token in self.words if not token.in_directive and not token.text.endswith('_DECLS')]
        words = [token.text for token in code]
        start = place = 0
        while place < len(words):
            is_body = words[place - 1:place + 1] == [')', '{'] and not {'=', 'typedef'} & set(words[start:place])
            end = end_of_group(words, place) if words[place] in '([{' else place
            if is_body or words[place] == ';':
                declaration = Declaration(code[start:place], others=list(tags_and_enumerators(words[start:place])))
                names = declaration.others if declaration.has('typedef') else declaration.objects
                names += declarator_names(words[start:place])
                yield declaration
                start = end + 1
            place = end + 1

    def rename(self, objects: dict[str, str], others: dict[str, str]) -> None:
        """Members have names of their own, so one that shares its name with a function keeps it."""
        words = [token.text for token in self.words]
        members = {place + 1 for place, word in enumerate(words) if word in ('.', '->')}
        members -= {place + 3 for place in range(len(words)) if words[place:place + 3] == ['.'] * 3}
        for place, word in enumerate(words):
            if word in ('struct', 'union') and '{' in words[place + 1:place + 3]:
                members.update(range(place, end_of_group(words, words.index('{', place))))
            elif word == 'offsetof':
                members.add(words.index(',', place) + 1)
        for place, token in enumerate(self.words):
            token.text = others.get(token.text) or (place not in members and objects.get(token.text)) or token.text
