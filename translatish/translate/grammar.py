"""What Hindi marks and English does not: respect for the listener, and the speaker's gender."""

from collections.abc import Callable
from functools import partial

import regex

_CLAUSE_EDGE = regex.compile(
    r"""([,;:?!।"()]|\.(?!\w)|\s-\s|(?<=\bहू[ँं])\s|\b(?:कि|लेकिन|मगर|परंतु|परन्तु|किंतु|क्योंकि|इसलिए|ताकि|जबकि|जो|जिसे"""
    r"|(?<=(?:[ाीे]|हू[ँं]|हो|ो|है|हैं)\s)(?:और|या|तो|तब|जब))\b)"
)
_PRONOUNS = {
    "तुम": "आप",
    "तुमने": "आपने",
    "तुमसे": "आपसे",
    "तुमको": "आपको",
    "तुमपर": "आप पर",
    "तुममें": "आप में",
    "तुम्हें": "आपको",
    "तुम्हे": "आपको",
    "तुम्हीं": "आप ही",
    "तुम्हारा": "आपका",
    "तुम्हारी": "आपकी",
    "तुम्हारे": "आपके",
    "तू": "आप",
    "तूने": "आपने",
    "तुझे": "आपको",
    "तुझसे": "आपसे",
    "तेरा": "आपका",
    "तेरी": "आपकी",
    "तेरे": "आपके",
}
_STEMS = """कर देख सुन रख लिख चल बोल कह रह सोच खोल रुक बैठ पूछ पढ़ उठ छोड़ भेज समझ सीख ढूंढ ढूँढ खोज
    पकड़ डाल निकल निकाल मिल खेल दौड़ भाग मार काट जोड़ बदल चुन गिन भूल मान जान हट फेंक खींच रोक पहन
    खरीद बेच भर सक ठहर लौट उतर चढ़ बढ़ तोड़ माँग मांग बच डर हँस हंस कूद बन लग"""
_ORDER = regex.compile(rf"\b({'|'.join(_STEMS.split())})ो\b")
_VOWEL_ORDER = regex.compile(r"\b((?!माओ)\w*[ाआ]|सो|रो|धो|छु|प[िी])ओ(?=\s*$| मत\b| और\b)")
_GIVE = regex.compile(r"(?<=\w )([दल])ो(?=\s*$)")
_TWO = regex.compile(r"(?i)\b(?:two|2|both|couple|pair|twice)\b")  # दो is also "give"
_WILL = regex.compile(r"(?<=\w)([ोओ])(?<!\b(?:लो|यो|भो|रो|ढों)|हो|यो)ग([ेी])\b|\b(लो)ग([ेी])\b")
_ARE = regex.compile(r"(?<=\b(?:\w+त[ेी]|रह[ेी]|गए|चुके) )हो(?=\s*$)")
_HINT = regex.compile(r"तु[मझ]|तू|तेर|[ोओ](?:ग[ेी])?\b(?<!\b(?:को|तो|जो))")

_FEMININE = {
    "गया": "गई",
    "हुआ": "हुई",
    "आया": "आई",
    "पाया": "पाई",
    "सोया": "सोई",
    "रोया": "रोई",
    "लाया": "लाई",
}
_REGULAR = """था रहा चुका वाला सका लगा चला बैठा खड़ा पड़ा गिरा उठा रुका मिला पहुंचा पहुँचा लौटा निकला भागा
    दौड़ा बोला समझा भूला बना बचा हँसा हंसा डरा थका भूखा प्यासा अकेला बड़ा छोटा बूढ़ा लंबा अच्छा पला
    बढ़ा जागा जन्मा घबराया जुड़ा फंसा फँसा उतरा चढ़ा हारा पतला मोटा नया"""
_FEMININE |= {word: f"{word[:-1]}ी" for word in _REGULAR.split()} | {"नया": "नई"}
_MASCULINE = {female: male for male, female in _FEMININE.items()} | {"गयी": "गया", "आयी": "आया"}
_NOUNS = regex.compile(
    r"पिता|माता|\w*नेता|विजेता|\w*कर्ता|\w*दाता|वक्ता|प्रवक्ता|श्रोता|निर्माता|पोत[ाी]|देवता|विक्रेता|उपभोक्ता"
    r"|गीता|सीता|अनीता|सुनीता|कविता|ममता|मेहता|गुप्ता|आरती|भारती|पार्वती|गुजराती|गर्भवती|भर्ती|पता|\w+कता(?<!सकता|रुकता|थकता|रोकता|फेंकता)"
)
_BETWEEN = frozenset(["हूँ", "हूं", "नहीं", "ही", "भी", "न", "जा", "हो", "कर", "आ", "पा", "ले"])
_AFTER_STEMS = "रहा", "सकता", "सका", "चुका", "पाता", "पाया", "देता", "लेता"  # as in बना रहा
_I = regex.compile(r"\bमैं\b(?! ने\b)|\bहू[ँं]\b")
_I_WILL = regex.compile(r"(?<=[ूऊुउ][ँं] ?)(?<!\b[गम]ू[ँं])ग[ाी]\b")


def polite(hindi: str, english: str) -> str:
    """आप for तुम and तू, with their verbs and commands."""
    if not _HINT.search(hindi):
        return hindi
    hindi = _by_clause(hindi, _polite_clause)
    return hindi if _TWO.search(english) else _by_clause(hindi, partial(_GIVE.sub, r"\1ें"))


def _polite_clause(clause: str) -> str:
    if regex.search(r"\bतुम\b(?! (?:ने|को|से|पर|में)\b)", clause):
        clause = regex.sub(r"\bहो(?=\s*$)", "हैं", clause)
        clause = regex.sub(r"\bहोग([ेी])\b", r"होंग\1", clause)
    elif regex.search(r"\bतू\b", clause):
        clause = regex.sub(r"(त|रह|चुक)ा (?=है|था)", r"\1े ", clause)
        clause = regex.sub(r"\bथा\b", "थे", regex.sub(r"\bहै\b", "हैं", clause))
        clause = regex.sub(r"([ेए])गा\b", r"\1ंगे", clause)
    clause = regex.sub(r"\bत[ुूे]\w*", lambda word: _PRONOUNS.get(word[0], word[0]), clause)
    clause = _WILL.sub(_polite_future, _ARE.sub("हैं", clause))
    return _VOWEL_ORDER.sub(r"\1एं", _ORDER.sub(r"\1ें", clause))


def _polite_future(verb: regex.Match[str]) -> str:
    if verb[3]:
        return f"लेंग{verb[4]}"
    return f"{'ें' if verb[1] == 'ो' else 'एं'}ग{verb[2]}"


def spoken_by(hindi: str, speaker: str) -> str:
    """First-person verbs for a `female` or `male` speaker. Quoted words are someone else's."""
    female = speaker == "female"

    def recast(clause: str) -> str:
        clause = _I_WILL.sub("गी" if female else "गा", clause)
        if not _I.search(clause):
            return clause
        words = clause.split(" ")
        for at in reversed(range(len(words))):  # the verbs stand last
            if (word := words[at]) and word not in _BETWEEN:
                if not (forms := _forms(word)):
                    break
                words[at] = forms[female]
                if forms[0] in _AFTER_STEMS and not words[at - 1].endswith(("ता", "ती")):
                    break
        return " ".join(words)

    parts = hindi.split('"')
    return '"'.join(part if n % 2 else _by_clause(part, recast) for n, part in enumerate(parts))


def _forms(word: str) -> tuple[str, str] | None:
    """Masculine and feminine, if the word agrees with its subject."""
    male = _MASCULINE.get(word, word)
    if male in _FEMININE:
        return male, _FEMININE[male]
    if word.endswith(("ता", "ती")) and not _NOUNS.fullmatch(word):
        return f"{word[:-1]}ा", f"{word[:-1]}ी"
    return None


def _by_clause(hindi: str, change: Callable[[str], str]) -> str:
    parts = _CLAUSE_EDGE.split(hindi)
    return "".join(part if n % 2 else change(part) for n, part in enumerate(parts))
