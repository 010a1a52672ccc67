"""Japanese sentences to phrases of words with their readings, by MeCab and the IPA dictionary."""

import random
import re
from collections.abc import Iterator

from translatish.translit.kana import hiragana

type Phrase = list[tuple[str, str]]  # each word, and its reading

_KANA = re.compile("[ぁ-ゔー]+")
_JAPANESE = re.compile("[ぁ-ゔァ-ヶー々一-鿿]+")
# The dictionary's first reading is not the only one that people type.
_ALSO = {"日本": "にほん", "他": "ほか", "明日": "あす", "方": "かた", "何": "なん", "後": "あと"}
_ALSO |= {"日本人": "にほんじん", "家": "うち", "君": "きみ", "間": "あいだ", "七": "しち"}
_PEOPLE = {"一": "ひとり", "二": "ふたり"}
_CLIPPED = {"いち": "かきくけこさしすせそたちつてとはひふへほ", "ろく": "かきくけこはひふへほ"}
_CLIPPED |= {"はち": _CLIPPED["いち"], "じゅう": _CLIPPED["いち"], "ひゃく": _CLIPPED["ろく"]}
# Romaji spells each of these pairs alike.
_ALIKE = {"てぃ": "ち", "でぃ": "ぢ", "とぅ": "つ", "どぅ": "づ", "づ": "ず", "ぢ": "じ"}
_CONFUSED = re.compile("|".join(_ALIKE))


class Reader:
    def __init__(self) -> None:
        import fugashi
        import ipadic

        self._tagger, self._dice = fugashi.GenericTagger(ipadic.MECAB_ARGS), random.Random(0)

    def phrases(self, sentence: str) -> Iterator[Phrase]:
        """Anything that romaji cannot spell ends a phrase; a comma does half the time."""
        roll, phrase = self._dice.random(), []
        for word in self._tagger(sentence):
            text, facts = word.surface, word.feature
            # Textbook Hepburn writes particles as they sound, and with macrons long vowels too.
            by_sound = roll < 0.04 or (roll < 0.15 and facts[0] in ("助詞", "接続詞", "感動詞"))
            reading = hiragana(facts[7 + by_sound] if len(facts) > 8 else text)
            if _JAPANESE.fullmatch(text) and _KANA.fullmatch(reading):
                reading = "お" if by_sound and text == "を" and roll > 0.02 else reading
                self._add(phrase, text, reading, counter="助数詞" in facts)
            elif phrase and (text != "、" or self._dice.random() < 0.5):
                yield phrase
                phrase = []
        if phrase:
            yield phrase

    def _add(self, phrase: Phrase, text: str, reading: str, counter: bool) -> None:
        last, sound = phrase[-1] if phrase else ("", "")
        if text == "人" and last in _PEOPLE:
            text, reading = phrase.pop()[0] + text, _PEOPLE[last]
        elif counter and reading[0] in _CLIPPED.get(sound, ""):
            phrase[-1] = last, f"{sound[:-1]}っ"
            reading = reading[0].translate(str.maketrans("はひふへほ", "ぱぴぷぺぽ")) + reading[1:]
        elif self._dice.random() < 0.4:
            reading = _ALSO.get(text) or _CONFUSED.sub(lambda found: _ALIKE[found[0]], reading)
        phrase.append((text, reading))
