"""Hindi as it is read aloud: signs, units and abbreviations in words. eSpeak reads integers."""

import re
import unicodedata


def _table(text: str) -> dict[str, str]:
    return {key: word for key, _, word in (pair.strip().partition(" ") for pair in text.split(";"))}


_NAMES = "ए बी सी डी ई एफ़ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई ज़ेड"
_LETTERS = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", _NAMES.split(), strict=True))
_SAID_WHOLE = {"NASA", "ISRO", "UNESCO", "UNICEF", "NATO", "AIDS", "COVID", "RAM", "LASER"}
_MONEY = _table("₹ रुपये; Rs. रुपये; Rs रुपये; रु. रुपये; $ डॉलर; € यूरो; £ पाउंड")
_UNITS = _table("""km/h किलोमीटर प्रति घंटा; m/s मीटर प्रति सेकंड; km किलोमीटर; cm सेंटीमीटर;
    mm मिलीमीटर; kg किलोग्राम; mg मिलीग्राम; ml मिलीलीटर; m मीटर; g ग्राम; Hz हर्ट्ज़; kW किलोवाट;
    °C डिग्री सेल्सियस; °F डिग्री फ़ारेनहाइट; मी मीटर; ई ईसवी""")
_SHORT = _table("""डॉ डॉक्टर; डा. डॉक्टर; प्रो. प्रोफ़ेसर; किमी किलोमीटर; कि.मी किलोमीटर;
    सेमी. सेंटीमीटर; से.मी सेंटीमीटर; मिमी मिलीमीटर; किग्रा किलोग्राम; ई.पू ईसा पूर्व; रु. रुपये;
    पं. पंडित; सं. संख्या; उदा. उदाहरण; नं. नंबर""")
_SIGNS = _table("""% प्रतिशत; ° डिग्री; + प्लस; = बराबर; × गुणा; * गुणा; ÷ भाग; & और; @ ऐट; π पाई;
    √ वर्गमूल; ² का वर्ग; ³ का घन; ½ आधा; ¼ एक चौथाई; ¾ तीन चौथाई; − माइनस""")
_HINDI = "\u0900-\u0963"
_DIGITS = str.maketrans("०१२३४५६७८९₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)


def _any(table: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(table, key=len, reverse=True)))


_RULES = [
    (r"\[[^\[\]]*\]|</?[A-Za-z][^<>]*>|\b[a-z]+://", ""),  # [door slams] is not speech
    (r"(?<=\d),(?=\d{2,3}\b)", ""),
    (
        rf"(?<!\w)({_any(_MONEY)}) ?(\d+(?:\.\d+)?(?: (?:हज़ार|हजार|लाख|करोड़|अरब|मिलियन|बिलियन))?)",
        lambda m: f"{m[2]} {_MONEY[m[1]]}",
    ),
    (rf"(?<![{_HINDI}])({_any(_SHORT)})\.?(?![{_HINDI}])", lambda m: _SHORT[m[1]]),
    (rf"(?<=\d) ?({_any(_UNITS)})(?![\w{_HINDI}])", lambda m: f" {_UNITS[m[1]]}"),
    (r"\b(\d\d?):00\b(?: बजे)?", r"\1 बजे"),
    (r"\b(\d\d?):0?([0-5]?\d)\b(?: बजे)", r"\1 बजकर \2 मिनट पर"),
    (r"(?<![\d.])(1[1-9])(\d\d)(?![\d.]\d|\d)", lambda m: f"{m[1]} सौ {int(m[2]) or ''}"),
    (r"(?<=\d)\.(\d+)", lambda m: f" दशमलव {' '.join(m[1])}"),
    (r"\d{10,}|\b0\d+", lambda m: " ".join(m[0])),  # a telephone number
    (r"(?<![\w)])-(?=\d)", "माइनस "),
    (r"(?<=\d)[-–](?=\d)", " से "),
    (r"(?<=\d)/(?=\d)", " बटा "),
    (r"(?<=[A-Za-z]{2})\.(?=[a-z]{2})", " डॉट "),
    (
        r"(?<![A-Za-z])(?:[A-Z]{2,5}|[A-Za-z])(?![A-Za-z'])\.?(?<!\.$)",
        lambda m: m[0] if m[0] in _SAID_WHOLE else f" {_spelt(m[0])} ",
    ),
    (_any(_SIGNS), lambda m: f" {_SIGNS[m[0]]} "),
    (rf"[^\w{_HINDI}।,.?!;:']|_", " "),
]
_COMPILED = [(re.compile(pattern), change) for pattern, change in _RULES]


def aloud(text: str) -> str:
    text = re.sub("[\u200c\u200d\u2060]", "", unicodedata.normalize("NFC", text)).translate(_DIGITS)
    for pattern, change in _COMPILED:
        text = pattern.sub(change, text)  # type: ignore[call-overload]
    return " ".join(text.split())


def _spelt(letters: str) -> str:
    return " ".join(_LETTERS[letter] for letter in letters.upper().rstrip("."))
