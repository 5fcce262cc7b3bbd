"""The lists that a program's source spells out. Nothing is run, so a list that the code alters is refused.

The patterns here say which code is known to leave a list as it is. Any other code casts doubt on the list.
They are matched against the code around a literal or a name, in which § stands for a literal.
"""

import re
from collections import defaultdict

from guesstree.player.errors import InputError
from guesstree.player.lists.formats.data import Pairs
from guesstree.player.lists.formats.grid import AmbiguousListError, check_count
from guesstree.player.lists.formats.literals import Run, Token, spelled, tokens_of

ENDINGS = re.compile(
    r"c|cc|cpp|cs|dart|elm|go|h|hpp|hs|java|[cm]?js|[jt]sx|kt|lua|php|py|r|rb|rs|scala|swift|ts"
)
# A bracket at the start, a literal that is assigned, a bracket and a quoted word, or a string that is split.
_LOOKS_LIKE_SOURCE = re.compile(
    r"""\A\s*+[\[{]"""
    r"""|(?:=(?!\s*+-?\d)|export\s++default)[\w\s.,<>(){}\[\]!&]{0,80}?[\[({][\s\[({]{0,200}+(?:["'`]|/\*|\w++:)"""
    r"""|^[^,;\t"\n\[{]{0,80}+[\[{]\s{0,200}+(["'])[^"'\n]{1,40}+\1 *+[,:]"""
    r"""|["'`]\s{0,200}+\.split\(""",
    re.MULTILINE,
)
# The name in `String words[] =`, `words: list[str] =` or `"words":`, and then the code up to its value.
_NAMED = re.compile(
    r"""\b(\w++)"?(?:(?: ?(?:\[\w*\])+\w*| ?\{[ a-z;]*\}|: ?[\w.&'<>\[\], ;|]+?)?\s?:?=>?"""
    r"""|\s?:|\s?<-|(?<=default))(?!=)\s?((?:[^=:;\n]|::|(?<=[(\[])\n)*+\s?)\Z"""
)
_A_TYPE = re.compile(r"(?:[\w\s.!&:]|<[^=]*>|\[[\w.]*\]|\(\)|\{\})*+")
_SAME_WORDS = (
    r"\s?\.(?i:trim|strip|to\w+case|lower|upper|sort|sorted|freeze|to_?(?:list|set|array))\b(?:\(\))?"
)
_SPLIT = re.compile(rf"(?:{_SAME_WORDS})*+\s?\.[Ss]plit(?:lines)?(?:\((?:\"\"|/[^/\n]+/)?\)|(?=\n))")
_ENDS_THERE = re.compile(
    rf"(?:{_SAME_WORDS}|\s?\.map\(\(?\w+\)? ?=> ?\w+{_SAME_WORDS}\)| (?:as|satisfies) [\w \[\]<>]+)*+"
    r"(?: ?[;,)}]|\n(?![.+|&?*]))"
)
_VERB = (
    r"(?i:(?:array_)?(?:add|append|clear|del|discard|erase|extend|insert|pop|push|remove|shift|splice"
    r"|unset|unshift|\w*update)\w*)"
)
_PART = r"(?:\s?\.\w+|\[[^\]\n]*\])"
_CHANGED_BY = re.compile(rf"\b(?:del |delete |{_VERB}\()[$\w.]*\Z")
_CHANGED_THEN = re.compile(rf"{_PART}*?\s?(?:\.{_VERB}|\.\w+!|[-+*|&^]=|<<|=(?![=>])|<-)")
_READ_BY = re.compile(
    r"(?:\b(?:in|of|range|default|return|exports ?=|global|if|not) |[{:!]\s?|\{[\w\s,]*,\s?"
    r"|\b(?i:len|count|choice|print\w*|log|join|shuffle|sort\w*|set|list|tuple|enumerate|sizeof)\()[$\w.]*\Z"
)
_READ_THEN = re.compile(
    rf"\[(?![^\]\n]*(?::|\.\.))|{_SAME_WORDS}"
    r"|\s?\.(?i:length|len|size|count|includes|has|contains|index\w*|get|at|join|foreach|sample|random)\b"
)
_NOT_RUN = "no code is run, so write the list out in full"


def fits(text: str, ending: str) -> bool:
    if (ending == "json" or ENDINGS.fullmatch(ending)) and re.search(r"[=(\[{]", text):
        return True
    return bool(_LOOKS_LIKE_SOURCE.search(re.sub(r"(?<!\S)(?:#|//).*", "", text[:50_000])))


def parse(text: str, ending: str, is_chosen: bool) -> Pairs:
    """Each list that is assigned, with its name. Others count only where nothing is assigned."""
    if not ENDINGS.fullmatch(ending):
        ending = "py" if re.search(r"(?<!\S)#|\"\"\"|'''", text) else "js"
    tokens = tokens_of(text, "list.R" if ending == "r" else f"list.{ending}")
    places = defaultdict(list)
    for at, token in enumerate(tokens):
        places[token.text].append(at)
    lists: list[tuple[str, object]] = []
    faults: dict[str, InputError | None] = {}
    for at, token in enumerate(tokens):
        if token.value is not None and not isinstance(token.value, Run) and (found := _list_at(tokens, at)):
            name, value = found
            if name and name not in faults:
                faults[name] = _fault_in(tokens, places[name], at, is_chosen) if name != "default" else None
            lists.append((name, faults.get(name) or value))
            check_count(len(lists), "lists", 1000)
    named = [(name, value) for name, value in lists if name not in ("", "__all__")]
    return tuple(named or [("the array", value) for _, value in lists])


def _list_at(tokens: list[Token], at: int) -> tuple[str, object] | None:
    """The name, if any, and the value of the list that a string or a literal stands for."""
    if isinstance(value := tokens[at].value, str) and len(_words_in(value)) < 2:
        return None
    before, after = _around(tokens, at)
    named = _NAMED.search(before)
    if isinstance(value, str):  # It is a list if it is split, or has a name and a word on each line.
        split = _SPLIT.match(after)
        if not (split or (named and len(value.split()) == value.strip().count("\n") + 1 > 2)):
            return None
        value, after = _words_in(value), after[split.end() if split else 0 :]
    is_alone = _A_TYPE.fullmatch(named[2]) if named else not re.search(r"[-+|&*]\s?\Z", before)
    if not (isinstance(value, InputError) or (is_alone and _ENDS_THERE.match(after))):
        value = InputError(f"{_NOT_RUN}: line {tokens[at].line} computes the list, or slices it")
    return named[1] if named else "", value


def _words_in(string: str) -> list[str]:
    return re.findall(r"[^\s,;|]+", string)


def _around(tokens: list[Token], at: int) -> tuple[str, str]:
    before = spelled(tokens[max(at - 40, 0) : at]) + tokens[at].gap
    return before[-200:], spelled(tokens[at + 1 : at + 40])[:200]


def _fault_in(tokens: list[Token], uses: list[int], literal: int, is_chosen: bool) -> InputError | None:
    """Why a list whose name is used at these places may not be as written. --column settles a mere doubt."""
    check_count(len(uses), "uses of a list", 200)
    doubt = None
    own = max((at for at in uses if literal - 40 <= at < literal), default=None)
    for at in (at for at in uses if at != own):
        before, after = _around(tokens, at)
        is_argument = re.search(r"[(,]\s?\Z", before) and after.startswith("=")
        if _CHANGED_BY.search(before) or (_CHANGED_THEN.match(after) and not is_argument):
            return InputError(f"{_NOT_RUN}: line {tokens[at].line} changes the list")
        is_read = _READ_THEN.match(after) or (_READ_BY.search(before) and not re.match(r" ?[.\[+]", after))
        doubt = doubt or (None if is_read or is_chosen or at < literal else tokens[at])
    return doubt and AmbiguousListError(
        f"line {doubt.line} may change or slice the list, and no code is run; "
        f"give --column {doubt.text} to take it as it is written"
    )
