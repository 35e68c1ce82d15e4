"""Finds the translatable strings in Rust source.

xgettext reads Rust only from version 0.24, and even then skips attributes and macros that are
nested in other macros.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*(?:\n[ \t]*//[^\n]*)*)
      | (?P<call>\b[np]?(?:msg|tr)!\s*[(\[{])
      | (?P<string>"(?:[^"\\]|\\.)*")
      | /\*.*?\*/ | \bb?r(?P<fence>\#*)".*?"(?P=fence) | '(?:\\.|[^\\'])' | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)
ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|x(\w\w)|\n\s*|(.))")
NAMED_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}


@dataclass
class Message:
    context: str | None
    text: str
    plural: str | None
    comment: str


class UnreadableError(Exception):
    pass


def messages(source: str) -> Iterator[Message]:
    """A `// Translators:` comment belongs to the next message."""
    tokens = TOKEN.finditer(source)
    comment = ""
    for token in tokens:
        if note := re.search(r"// (Translators:.*)", token["comment"] or "", re.DOTALL):
            comment = re.sub(r"\n\s*//\s*", " ", note[1])
        # `$` marks the definition of one macro by another.
        elif token["call"] and not source.startswith("$", token.end()):
            kind = token["call"][0]
            texts = [next_literal(tokens) for _ in range(2 if kind in "np" else 1)]
            context = texts.pop(0) if kind == "p" else None
            yield Message(context, texts[0], texts[1] if kind == "n" else None, comment)
            comment = ""


def next_literal(tokens: Iterator[re.Match[str]]) -> str:
    token = next((token for token in tokens if token[0] != ","), None)
    if not token or not token["string"]:
        line = token.string.count("\n", 0, token.start()) + 1 if token else "at the end"
        raise UnreadableError(f"line {line}: a message must start with a plain string literal")
    return ESCAPE.sub(unescape, token["string"][1:-1])


def unescape(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return chr(int(code, 16))
    return NAMED_ESCAPES.get(escape[3], escape[3] or "")
