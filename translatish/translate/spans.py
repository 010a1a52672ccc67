"""Text that must come through exactly. The model sees a stand-in that it is known to copy."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import regex

from translatish.translate.figures import FIGURE
from translatish.translate.glossary import Term

_KEPT = r"""
    `[^`]{1,200}`                                               # code
  | \x1b\[[\d;]*m                                               # a terminal's colour
  | (?:\b[a-z][a-z0-9+.-]{1,15}://|\bwww\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”]  # address
  | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+               # email
  | (?<!\w)(?:\w{1,20}<su[bp]>[^<>]{1,20}</su[bp]>){1,8}\w*      # H<sub>2</sub>O
  | </?[A-Za-z][^<>]{0,200}> | <[A-Za-z/]\w* | -+> | &\#?\w{1,10};  # markup
  | \$?\{\{?[^{}]{0,60}\}\}? | (?<!\w)%(?:\d\$|\(\w+\))?[-+\#0]?\d*(?:\.\d+)?[sdifx]\b  # slot
  | (?<![\w./\\-])[\w./\\-]{0,200}[A-Za-z0-9]{2}\.
        (?:com|org|net|edu|gov|io|txt|pdf|docx?|xlsx?|pptx?|csv|json|ya?ml|toml|cfg|xml|html?|css
          |js|py|cpp|java|sh|md|exe|zip|png|jpe?g|mp[34]|mkv|wav|srt|vtt)\b(?:/[\w/-]*)?  # file
  | (?<!\w)[A-Za-z0-9]+(?:_[A-Za-z0-9]+)+ | (?<!\S)[@\#][A-Za-z]\w+   # identifier, handle
  | (?<![\w.])[A-Za-z_][\w.]{0,60}\((?!e?s\))[^()\s]{0,40}\) | \b[a-z]+[A-Z]\w*   # call, camelCase
  | (?<![\w/.~])[~.]{0,2}(?:/[\w.-]*\w){2,} | \b[A-Z]:\\\S*\w | (?<!\S)--[a-z][\w-]+  # path, flag
  | \b(?:Ctrl|Alt|Shift|Cmd)(?:\+\w+)+ | \*\* | (?<!\w)_\w{1,60}_(?!\w)  # keys, Markdown
  | (?<!\S)[:;]-?[()DP](?!\S)(?=\ *\w)                          # smiley
  | (?<![\w.,])OPERAND(?:\ ?[-/]\ ?OPERAND){0,9}\ ?[=+×÷^*≤≥]\ ?-?OPERAND
        (?:\ ?[-/=+×÷^*≤≥]\ ?-?OPERAND){0,30}                   # arithmetic
  | \b(?=[A-Z]+[a-z\d₀-₉])(?:[A-Z][a-rt-z]?[\d₀-₉]*+){2,12}(?![\w\p{No}])  # chemical formula
  | (?<!\w)\w{0,30}\p{No}[\w\p{No}]*                            # ², ½: the model would read 2, 1/2
  | (?<!\S)[^\s\p{Dash}]{50,}                                   # too long to be a word
  | [\d\#*]\uFE0F?\u20E3 | FOREIGN(?:\ ?FOREIGN|[\p{M}\u200c\u200d])*   # other scripts, emoji
""".replace("FOREIGN", r"[[\p{L}\p{So}\p{Sk}\p{Sm}\p{Co}\p{Cf}]--[\p{Latin}\x00-\xff]]")
_KEPT = _KEPT.replace(
    "OPERAND",
    r"(?:(?:\d{1,20}+(?:[.,]\d{1,20}+){0,6}+[a-z]{0,2}"
    r"|(?!i[fnst]|o[fnr]|[tsdng]o|a[nst]|[bwhm]e|by)[A-Za-z]{1,2})"
    r"\p{No}*+(?![\w%])|\([^()]{1,30}\)\p{No}*)",
)
_FLAGS = regex.VERBOSE | regex.V1
_SPAN = regex.compile(_KEPT, _FLAGS)
_GUARDED = regex.compile(rf"{_KEPT} | (?<!\w)(?:{FIGURE}|[A-Z]{{2,}})(?!\w)", _FLAGS)
_WORD = regex.compile(rf"(?:{_KEPT}|\S)+", _FLAGS)
# Nearly every line has none of these, and skips the slow patterns above.
_HINT = regex.compile(r"[^ -~]|[`@<>&{%_#=+^*/\\]|\w[.(]\w|\w[A-Z(]|[A-Z]\d|[:;]\S|--|\S{50}")
STAND_IN = re.compile(r"X\d+")
_SPELT_OUT = re.compile(r"(?:X |एक्स ?)(\d+)")
_TAG = regex.compile(r"<.*>|\x1b.*|\*\*")
COLOUR = r"\x1b\[[\d;]*m"
_HTML = "[abipu]|em|strong|span|font|mark|br|li|div|t[dh]|h[1-6]"
EDGE_TAG = rf"{COLOUR}|</?(?:{_HTML})(?: [^<>]{{0,200}})?/?>"  # any other may be a slot: <name>
_SOUND = regex.compile(r"\[[^\[\]]+\]")  # [door slams]
_DECORATION = rf"(?:(?<!\S)[:;]-?[()DP](?!\S)|[\s\p{{So}}\p{{Sk}}\uFE0F\u200d•*]|{EDGE_TAG})"
_LEAD = regex.compile(rf"(?:{_DECORATION}|[-–—](?!\d)|>>)*+")
_TRAIL = regex.compile(rf"(?r)(?:(?!°){_DECORATION})*+")
# The model never saw curly quotes or these marks, and writes rubbish for them.
_PLAIN = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚´", "'")
    | dict.fromkeys("‐‑‒–", "-")
    | {"…": "...", "—": " - ", "\xad": "", "\ufeff": "", "\u200b": "", "\u2060": ""}
)


class Masked(NamedTuple):
    """`text` is what the model reads; the rest goes back around its answer."""

    before: str
    text: str
    after: str
    spans: dict[str, str]  # by stand-in
    hugs: list[str]  # stand-ins, with the spaces that the original lacks
    due: tuple[Term, ...] = ()  # what the model's own words must include

    @property
    def has_words(self) -> bool:
        return any(map(str.isalpha, STAND_IN.sub("", self.text)))

    def respelt(self, answer: str) -> str:
        """With each stand-in as the source has it."""
        return _SPELT_OUT.sub(lambda x: f"X{x[1]}" if f"X{x[1]}" in self.spans else x[0], answer)

    def restore(self, answer: str) -> str | None:
        """None if the model lost or doubled a stand-in."""
        if self.spans:
            if sorted(filter(self.spans.get, STAND_IN.findall(answer))) != sorted(self.spans):
                return None
            hugs = (re.sub(r"(?<=\d)\b", r"(?!\\d)", hug).replace(" ", " ?") for hug in self.hugs)
            names = "|".join([*hugs, STAND_IN.pattern])
            answer = re.sub(names, lambda name: self.spans.get(name[0].strip(), name[0]), answer)
        return self.before + answer + self.after


def split_words(line: str) -> list[str]:
    """Split at spaces, but never inside a kept span."""
    if line.isascii() and "`" not in line and "<" not in line and "{" not in line:
        return line.split()
    return _WORD.findall(line)


def plain_marks(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).split())


def fresh_names(text: str) -> Iterator[str]:
    return (name for n in count(1) if (name := f"X{n}") not in text)


def mask(sentence: str, *, guarded: bool = False) -> Masked:
    """If `guarded`, numbers and acronyms get stand-ins too."""
    lead, trail = _LEAD.match(sentence), _TRAIL.match(sentence)
    assert lead and trail  # both may be empty
    first, last = lead.end(), max(lead.end(), trail.start())
    if sentence.count("`") > 1:  # a backtick is a modifier symbol, but here it opens code
        first, last = 0, len(sentence)
    if _SOUND.fullmatch(sentence, first, last):
        first, last = first + 1, last - 1
    body, spans, parts, done = sentence[first:last], {}, [], 0
    hugs: list[str] = []
    shouted = body.isupper()
    if guarded or _HINT.search(body):
        names = fresh_names(body)
        for span in (_GUARDED if guarded else _SPAN).finditer(body):
            if span[0].translate(_PLAIN) and not (
                shouted and span[0].isalpha() and span[0].isascii()
            ):
                spans[name := next(names)] = span[0]
                left, right = (
                    body[span.start() - 1 : span.start()],
                    body[span.end() : span.end() + 1],
                )
                if _TAG.fullmatch(span[0]):  # stuck to a word, it would garble that word
                    spaced = " " * left.isalnum() + name + " " * right.isalnum()
                    hugs.append(spaced)
                else:
                    spaced = name + " " * right.isdigit()
                parts += [body[done : span.start()], spaced]
                done = span.end()
    text = plain_marks("".join([*parts, body[done:]]))
    return Masked(sentence[:first], _unshout(text, spans), sentence[last:], spans, hugs)


def _unshout(text: str, spans: dict[str, str]) -> str:
    """Capitals throughout read as ordinary case; a lone short word may be an acronym."""
    if not text.isupper() or sum(map(str.isalpha, text)) < 6:
        return text
    text = regex.sub(r"\bi\b|^\W*\w", lambda found: found[0].upper(), text.lower())
    return regex.sub(r"x\d+", lambda x: x[0].upper() if x[0].upper() in spans else x[0], text)
