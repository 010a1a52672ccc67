"""Numbers and their signs, which must come through exactly."""

import re
import unicodedata
from collections import Counter

FIGURE = r"(?:(?<![^\s(])[-−])?[$₹£€¥]?\d+(?:[.,:/]\d+)*%?"
_FIGURE = re.compile(FIGURE)
_ORDINAL = re.compile(r"\b(?:[1-9]|10)(?:st|nd|rd|th)\b")  # these may come out as words
_NATIVE_DIGIT = re.compile(r"(?![0-9])\d")
_DEVANAGARI = str.maketrans("0123456789", "०१२३४५६७८९")
_SIGN_WORDS = {
    "$": "(?:अमेरिकी )?डॉलर|डालर",
    "₹": r"रुप(?:ये|ए|या|यों)|रु\.?",
    "£": "पाउंड|पौंड",
    "€": "यूरो",
    "¥": "येन",
    "%": "प्रतिशत|फ़?ीसदी?",
}
_SCALE = "मिलियन|बिलियन|ट्रिलियन|अरब|करोड़|लाख|हज़?ार"
_SCALED = re.compile(r"(\d+(?:[.,]\d+)*) (million|billion|trillion)\b")
_WRONG_SCALES = {
    "million": "लाख|करोड़|अरब|बिलियन|हज़?ार",
    "billion": "लाख|करोड़|मिलियन|खरब",
    "trillion": "लाख(?! करोड़)|करोड़|मिलियन|अरब|खरब|बिलियन",
}

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = dict(zip(f"{_SMALL} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
_UNIT, _TEEN = "|".join(_SMALL.split()[1:10]), "|".join(_SMALL.split()[10:])
_TWO_DIGITS = rf"(?:(?:{'|'.join(_TENS.split())})(?:[- ](?:{_UNIT}))?|{_TEEN})"
_HUNDREDS = (
    rf"(?:(?:an?|{_UNIT}) hundred(?: (?:and )?(?:{_TWO_DIGITS}|{_UNIT}))?|{_TWO_DIGITS}|{_UNIT})"
)
_WHOLE = re.compile(rf"(?:(?:a|{_HUNDREDS}) thousand (?:and )?)?{_HUNDREDS}")
_YEAR = re.compile(rf"([a-z]+teen|twenty) ({_TWO_DIGITS})")
_NUMBER_WORD = rf"(?:{'|'.join(_VALUES)}|hundred|thousand)\b"
_RUN = re.compile(
    rf"(?i)(?<![\w-])(?:a (?=hundred|thousand))?{_NUMBER_WORD}"
    rf"(?:(?:(?:(?<=hundred)|(?<=thousand)) and)?[- ]{_NUMBER_WORD})*+"
    r"(?!-(?:first|second|third|\w+th|\w+ties)| (?:first|third|(?!month|with|both)\w+ths?)\b)"
)
_DECIMAL = re.compile(
    rf"(?i)(?<![\w.-])(?:\d+|{'|'.join(_VALUES)})(?<!at one) point(?: (?:zero|{_UNIT})\b)+"
)
# Any of these may rightly come out as a figure that the source does not have.
_VAGUE = re.compile(
    r"(?i:hundred|thousand|illion|dozen|half|halves|quarter|decade|centur|noon|midnight|fortnight"
    r"|first|second|third|(?:[rfxnh]|gh|ie)ths?\b|twice|double|single|\dk\b|\d ?(?:m|bn)\b|ties\b)"
    r"|\b[IVX]+\b"
)


def in_digits(english: str) -> str:
    """Hindi has a word of its own for each number to 99, and a model confuses them."""
    english = _RUN.sub(_as_digits, english)
    return _DECIMAL.sub(_as_decimal, english) if " point " in english else english


def _as_decimal(found: re.Match[str]) -> str:
    whole, *places = (
        str(_VALUES.get(word, word)) for word in found[0].lower().split() if word != "point"
    )
    return f"{whole}.{''.join(places)}"


def _as_digits(run: re.Match[str]) -> str:
    words = run[0].lower()
    if _WHOLE.fullmatch(words) and (value := _value(words)) > 12 and not words.endswith("hundred"):
        return run[0] if value in (20, 30, 40, 50) else str(value)
    if year := _YEAR.fullmatch(words):
        return f"{_value(year[1])}{_value(year[2])}"
    return run[0]


def _value(words: str) -> int:
    total = part = 0
    for word in re.split("[- ]", words):
        if word == "thousand":
            total, part = 1000 * (part or 1), 0
        else:
            part = 100 * (part or 1) if word == "hundred" else part + _VALUES.get(word, 0)
    return total + part


def mended(source: str, answer: str) -> str:
    """The answer with each figure as the source writes it: its digits, commas and signs."""
    answer = in_ascii(answer)
    figures = _FIGURE.findall(source)
    for figure in figures:
        if _FIGURE.findall(answer).count(figure) < figures.count(figure):
            for found in _loosely(figure).finditer(answer):
                if found[0] not in figures:  # or it belongs to another
                    answer = answer[: found.start()] + figure + found[1] + answer[found.end() :]
                    break
    return answer


def _loosely(figure: str) -> re.Pattern[str]:
    digits = figure.strip("-−$₹£€¥%")
    signs = [sign for sign in _SIGN_WORDS if sign in figure]
    spelt = "|".join(f"{re.escape(sign)}|{_SIGN_WORDS[sign]}" for sign in signs) or "(?!)"
    body = ",?".join(c if c.isdigit() else f" ?[{c}] ?" for c in digits.replace(",", ""))
    minus = "(?:[-−] ?|माइनस )" * (figure[0] in "-−")
    return re.compile(
        rf"{minus}(?:(?:{spelt}) ?)?(?<![\d$₹£€¥])(?<!\d[.,:/]){body}(?![.,:/]?\d)"
        rf"((?: (?:{_SCALE}))?)(?: ?(?:{spelt})(?![\u0900-\u0963]))?"
    )


def figures_agree(source: str, answer: str) -> bool:
    """Each is kept, none is added, and a million has not become a lakh."""
    ours, theirs = Counter(_FIGURE.findall(source)), Counter(_FIGURE.findall(answer))
    if ours - theirs and Counter(_FIGURE.findall(_ORDINAL.sub("", source))) - theirs:
        return False
    for number, scale in _SCALED.findall(source) if ours else ():
        if re.search(rf"(?<![\d.,]){re.escape(number)} (?:{_WRONG_SCALES[scale]})", answer):
            return False
    if theirs <= ours:
        return True
    spelt = {str(_VALUES[w]) for w in re.findall("[a-z]+", source.lower()) if w in _VALUES}
    added = (theirs - ours).keys() - spelt
    return not added or (bool(_VAGUE.search(source)) and added.isdisjoint(ours))


def in_ascii(text: str) -> str:
    return _NATIVE_DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0])), text)


def in_devanagari(text: str) -> str:
    """Digits that are part of a Latin word, such as H2O, stay."""
    return re.sub(
        r"[A-Za-z]*\d[A-Za-z0-9]*",
        lambda word: word[0].translate(_DEVANAGARI) if word[0].isdigit() else word[0],
        text,
    )
