"""The lists that a program's source spells out, in any language with quotes and brackets. Nothing is run."""

import re

from guesstree.player.errors import InputError
from guesstree.player.lists.formats.data import MAX_DEPTH, Pairs
from guesstree.player.lists.options import check_count

_ENDINGS = (
    "c cc cjs cpp cs dart elm go h hpp hs java js json jsx kt lua mjs php py r rb rs scala swift ts tsx"
)
# A bracket at the start, a literal that is assigned, a bracket and a quoted word, or a string that is split.
_LOOKS_LIKE_SOURCE = re.compile(
    r"""\A\s*+[\[{]"""
    r"""|(?:=(?!\s*+-?\d)|export\s++default)[\w\s.,<>(){}\[\]!&]{0,80}?[\[({][\s\[({]{0,200}+(?:["'`]|/\*|\w++:)"""
    r"""|^[^,;\t"\n\[{]{0,80}+[\[{]\s{0,200}+(["'])[^"'\n]{1,40}+\1 *+[,:]"""
    r"""|["'`]\s{0,200}+\.split\(""",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""(?P<skipped>(?://|\#|(?<!\S)--(?=[\s"])).*+|\{ *get;[ a-z;]*+\}"""
    r"""|/\*(?s:.*?)(?:\*/|\Z)|[urbL@](?=["']))"""
    r"""|(?P<long>\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z))"""
    r"""|(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\\$]*+`)"""
    r"""|%w[\[({](?P<words>[\w\s]*+)[\])}]"""
    r"""|(?P<bare>[\w$.+-]++)|(?P<sign>=>|\\.|\S)"""
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_BEFORE_A_VALUE = ("=", ":", "=>", "default", "return")
# The name in `String words[]`, `words: list[str]`, `var words []string` and `"words"`.
_NAME = re.compile(
    r"""\b(\w++)["']?\s*+(?:[+|-]|(?:\[\w*+\])++\w*+|\{[ a-z;]*+\}|:(?:[\w.&' ]|<[^=]*>|\[[^=]*\])*+)?\s*+$"""
)
_MAKES_A_LIST = re.compile(r"(?:of|list|array|set|seq|vector|\bc)$", re.IGNORECASE)
_SPLITS = re.compile(r"\)?\s*+(?:\.(?:trim|strip|to\w+case|lower|upper)\(\)\s*+)*+\.split", re.IGNORECASE)
_CHANGES_CASE = r"\(\(?\w++\)? *=> *\w+\.to\w+Case\(\)\)(?!\s*+\.)"
_COMPUTES = re.compile(rf"\s*+(?:[+|]|-(?!-)|\.(?:concat|filter|slice|map(?!{_CHANGES_CASE}))\b)")
# A statement such as `words.push("cigar")` or `words += ["cigar"]`.
_CHANGES = re.compile(
    r"""(?:self\.|this\.)?(\w++)(?:\.(?:add|addall|addrange|append|extend|push|remove)\(| *+[+|-]= *+)"""
    r"""[\s\[({]{0,200}+["']""",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"\[[A-Z]\w*+\(")  # As C# has above a field.
_NOT_RUN = "no code is run, so write the list out in full"
_NO_VALUE = ("NULL", "nullptr")  # These end an array in C.


def is_ending(ending: str) -> bool:
    return ending in _ENDINGS.split()


def fits(text: str, ending: str) -> bool:
    if is_ending(ending) and re.search(r"[=(\[{]", text):
        return True
    return bool(_LOOKS_LIKE_SOURCE.search(re.sub(r"(?<!\S)(?:#|//).*", "", text[:50_000])))


def parse(text: str) -> Pairs:
    """Each literal that is assigned, exported or stands alone, with its name."""
    check_count(text.count(","))
    return _Source(text).literals()


class _NoLiteralError(InputError):
    """What is between these brackets is damaged, or is code."""


class _HoldsListsError(Exception):
    """This object has lists in it. Each of them is then read by itself, under its key."""


class _Source:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = _TOKEN.finditer(text)
        self._start = self._end = self._count = 0  # Where the latest token is, and how many there have been.
        self._line, self._counted = 1, 0
        self._lists: dict[str, object] = {}  # Those read so far, for a later one to spread.

    def literals(self) -> Pairs:
        """What a function returns counts only if nothing is assigned."""
        found: list[tuple[str, object]] = []
        changed: dict[str, object] = {}
        name, expected, before = "the array", True, ""
        while token := self._next():
            text = token[0]
            value: object = None
            if token.lastgroup == "bare" and (changes := _CHANGES.match(self._text, self._start)):
                self._lists[changes[1]] = changed[changes[1]] = self._fault("changes the list", _NOT_RUN)
            elif token.lastgroup == "words":
                value = token["words"].split()
            elif text in _BEFORE_A_VALUE:
                named = _NAME.search(self._text, max(self._start - 80, 0), self._start)
                name, expected = named[1] if named and not text.isalpha() else text, True
            elif token.lastgroup in ("string", "long"):
                value, expected = self._split(_string(token), assigned=before == "="), False
            elif text in _CLOSING and self._opens_a_list(text, before, expected):
                value = self._literal(text, before)
            elif text == ";" or (self._starts_a_line() and before not in _BEFORE_A_VALUE):
                name, expected = "the array", False
            if value and name != "__all__" and name not in changed:
                found.append((name, value))
                self._lists[name] = value
            expected = expected and not value
            before = self._text[self._start : self._end]
        found = [(name, changed.get(name, value)) for name, value in found]
        return tuple([pair for pair in found if pair[0] != "return"] or found)

    def _starts_a_line(self) -> bool:
        return self._text[max(self._start - 40, 0) : self._start].rstrip(" \t").endswith("\n")

    def _split(self, string: str, assigned: bool) -> list[str] | None:
        """A string is a list if the program splits it, or if it has a name and a word on each line."""
        words = re.findall(r"[^\s,;|]+", string)
        one_a_line = assigned and len(words) > 2 and len(words) == string.strip().count("\n") + 1
        return words if one_a_line or _SPLITS.match(self._text, self._end) else None

    def _opens_a_list(self, bracket: str, before: str, expected: bool) -> bool:
        """A bracket after a name indexes or calls it, unless the name makes a list, as List.of does."""
        after_name = (before[-1:].isalnum() or before in (")", "]")) and before not in _BEFORE_A_VALUE
        if bracket == "(":
            return bool(_MAKES_A_LIST.search(before)) if after_name else expected
        if bracket == "[" and after_name:
            return self._text[self._start - 1].isspace() and before != "in"
        return expected or (bracket == "[" and (before == "(" or self._starts_a_line()))

    def _literal(self, opening: str, before: str) -> object:
        """The literal that opens here, or None if it is code.

        A damaged one that has strings is given as its fault, so that no other list is taken in its place.
        """
        start = self._start
        try:
            value = self._group(opening, 1)
            if before == "+" or _COMPUTES.match(self._text, self._end):
                raise self._fault("computes the list", _NOT_RUN)
        except _HoldsListsError:
            self._start, self._end = start, start + 1
            self._tokens = _TOKEN.finditer(self._text, self._end)
            return None
        except _NoLiteralError as fault:
            rest = self._text[self._start : self._start + 200].partition("]")[0] if opening == "[" else ""
            quotes = sum(map((self._text[start : self._start] + rest).count, "\"'`"))
            has_words = not before or quotes >= (2 if opening == "[" else 4)
            is_attribute = opening == "[" and _ATTRIBUTE.match(self._text, start)
            return fault.with_traceback(None) if has_words and not is_attribute else None
        is_size = isinstance(value, list) and len(value) == 1 and self._text[start + 1].isdigit()
        return None if isinstance(value, str) or is_size else value

    def _group(self, opening: str, depth: int) -> object:
        if depth > MAX_DEPTH:
            raise self._fault("nests too deeply")
        items: list[object] = []
        pairs: list[tuple[str, object]] = []
        closing = _CLOSING[opening]
        while (token := self._needed())[0] != closing:
            value = self._value(token, depth)
            spread = self._spread(token[0]) if token.lastgroup == "bare" else None
            is_name = token.lastgroup == "bare" and not token[0][-1].isdigit() and spread is None
            if is_name and not self._text[self._end : self._end + 20].lstrip().startswith((":", "=")):
                raise self._fault(f"has {token[0][:40]!r} without quotes")
            after = self._needed()[0]
            if after in (":", "=>", "=") and opening != "(" and isinstance(value, str):
                token = self._needed()
                is_empty = self._text.startswith("{}", self._start)  # As in the sets of Go.
                if token[0] in _CLOSING and depth == 1 and not is_empty:
                    raise _HoldsListsError
                pairs.append((value, self._value(token, depth) or ""))
                after = self._needed()[0]
            elif opening == "(" and after == closing and not items:
                return value
            else:
                items += [value] if spread is None else spread
            if after == closing:
                break
            if after != ",":
                raise self._fault(f"has {after[:40]!r} where a comma should be")
        if items and pairs:
            raise self._fault("mixes words with pairs")
        return tuple(pairs) or items

    def _spread(self, name: str) -> list[object] | None:
        """The items that a name without quotes stands for, as `...answers` does."""
        if name in _NO_VALUE:
            return []
        items = self._lists.get(name[3:]) if name.startswith("...") else None
        if not isinstance(items, list):
            return None
        self._count += len(items)
        return items

    def _value(self, token: re.Match[str], depth: int) -> object:
        text = token[0]
        if token.lastgroup in ("string", "long"):
            return _string(token)
        if text in _CLOSING:
            return self._group(text, depth + 1)
        if text in ('"', "'", "`"):
            raise self._fault("has a quote that is never closed")
        if token.lastgroup != "bare":
            raise self._fault(f"has {text!r} where a word should be")
        return text

    def _next(self) -> re.Match[str] | None:
        for token in self._tokens:
            self._count += 1
            check_count(self._count, "pieces of source code")
            if token.lastgroup != "skipped":
                self._start, self._end = token.span()
                return token
        return None

    def _needed(self) -> re.Match[str]:
        if (token := self._next()) is None:
            raise self._fault("ends before the closing bracket")
        return token

    def _fault(self, what: str, why: str = "the JSON or array literal is not valid") -> _NoLiteralError:
        self._line += self._text.count("\n", self._counted, self._start)
        self._counted = max(self._counted, self._start)
        return _NoLiteralError(f"{why}: line {self._line} {what}")


def _string(token: re.Match[str]) -> str:
    inner = token[0][3:-3] if token.lastgroup == "long" else token[0][1:-1]
    return _ESCAPE.sub(_unescape, inner) if "\\" in inner else inner


def _unescape(found: re.Match[str]) -> str:
    if found[3]:
        return found[3] if found[3] in "\"'/" else {"n": "\n", "r": "\n", "t": "\t"}.get(found[3], found[0])
    return chr(int(found[1] or found[2], 16))
