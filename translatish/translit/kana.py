"""Between hiragana and romaji: Hepburn, Kunrei, and the spellings of input methods."""

import re

_VOWELS = "aiueo"
_ROWS = """_ あいうえお  k かきくけこ  s さしすせそ  t たちつてと  n なにぬねの  h はひふへほ
    m まみむめも  y や_ゆ_よ  r らりるれろ  w わ___を  g がぎぐげご  z ざじずぜぞ  d だぢづでど
    b ばびぶべぼ  p ぱぴぷぺぽ  x ぁぃぅぇぉ  xy ゃ_ゅ_ょ  c かしくせこ"""
_GLIDES = """sh し  ch ち  j じ  ky き  sy し  ty ち  cy ち  ny に  hy ひ  my み  ry り  gy ぎ
    zy じ  jy じ  dy ぢ  by び  py ぴ  fy ふ  th て  dh で"""
_OPENED = "f ふ  v ゔ  ts つ  q く  wh う  tw と  dw ど"
_HEPBURN = """shi し  chi ち  ji じ  tsu つ  fu ふ  vu ゔ  ye いぇ  wi うぃ  we うぇ  dyi でぃ
    fi ふぃ  fe ふぇ  xtsu っ  - ー"""
_OTHERS = "qu く  wu う  yi い  xtu っ  ltu っ  xwa ゎ  wyi ゐ  wye ゑ"


def _pairs(table: str) -> list[tuple[str, str]]:
    cells = table.split()
    return [*zip(cells[::2], cells[1::2], strict=True)]


def _syllables() -> dict[str, str]:
    """Where several spell one syllable, Hepburn's comes first."""
    rows = [
        *((start.strip("_"), [*row]) for start, row in _pairs(_ROWS)),
        *((start, [kana + small for small in "ゃぃゅぇょ"]) for start, kana in _pairs(_GLIDES)),
        *((start, [kana + small for small in "ぁぃぅぇぉ"]) for start, kana in _pairs(_OPENED)),
    ]
    table = dict(_pairs(_HEPBURN))
    for start, row in rows:
        for vowel, kana in zip(_VOWELS, row, strict=True):
            if kana != "_":
                table.setdefault(start + vowel, kana)
    return table | dict(_pairs(_OTHERS))


def _any_of(table: dict[str, str]) -> str:
    return "|".join(sorted(table, key=len, reverse=True))


_KANA = _syllables()
_ROMAJI = {kana: romaji for romaji, kana in reversed(_KANA.items())}
_SYLLABLE = re.compile(
    rf"(?P<whole>{_any_of(_KANA)})|(?P<n>n'|nn(?![aiueoy])'?|n|m(?=[bmp]))|([a-z])(?=\3)|t(?=ch)"
)
_WRITTEN = re.compile(_any_of(_ROMAJI))
_LONG = str.maketrans({mark: f"{v}-" for mark, v in zip("āīūēōâîûêô", _VOWELS * 2, strict=True)})
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def to_kana(romaji: str) -> str:
    """Letters that spell nothing stay."""
    return _SYLLABLE.sub(
        lambda found: _KANA[found[0]] if found["whole"] else "ん" if found["n"] else "っ",
        romaji.lower().translate(_LONG).replace("’", "'"),
    )


def to_romaji(kana: str) -> str:
    """Hepburn, kana by kana as on a keyboard: the particle は is ha."""
    kana = re.sub("っ(?=[か-ぢつ-どは-もら-ろ])", "*", kana)
    romaji = re.sub("ん(?=[aiueoynん])", "n'", _WRITTEN.sub(lambda found: _ROMAJI[found[0]], kana))
    return re.sub(r"\*(.)", r"\1\1", romaji.replace("ん", "n"))


def hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def katakana(text: str) -> str:
    return text.translate({value: key for key, value in _HIRAGANA.items()})
