"""python toy.py hi|ur SEED FILE: 300 toy pairs from a tiny grammar, for tests and QUICK=1."""

import random
import sys
from pathlib import Path

# English, Hindi and Urdu. All are masculine, so one form of each verb agrees with them.
WHO = """boy लड़का لڑکا, farmer किसान کسان, king राजा بادشاہ, friend दोस्त دوست, brother भाई بھائی,
    doctor डॉक्टर ڈاکٹر, servant नौकर نوکر, child बच्चा بچہ"""
DOES = """sees देखता دیکھتا, buys खरीदता خریدتا, sells बेचता بیچتا, brings लाता لاتا,
    wants चाहता چاہتا, finds ढूँढता ڈھونڈتا"""
WHAT = """horse घोड़ा گھوڑا, apple सेब سیب, shoe जूता جوتا, house घर گھر, flower फूल پھول,
    lock ताला تالا, fan पंखा پنکھا, mango आम آم"""
KIND = "big बड़ा بڑا, small छोटा چھوٹا, new नया نیا, old पुराना پرانا, red लाल لال, good अच्छा اچھا"
WHEN = "today आज آج, often अक्सर اکثر, now अब اب"


def toy_pairs(language: str, seed: object, count: int = 300) -> list[tuple[str, str]]:
    dice, side = random.Random(str(seed)), 1 + (language == "ur")
    lists = [[word.split() for word in text.split(",")] for text in (WHO, DOES, KIND, WHAT, WHEN)]
    one, ending = ["one", "एक", "ایک"], "है।" if language == "hi" else "ہے۔"
    pairs = []
    for _ in range(count):
        who, does, kind, what, when = map(dice.choice, lists)
        thing, time = [one, *[kind] * dice.randint(0, 1), what], [when] * dice.randint(0, 1)
        english = " ".join(word[0] for word in [who, does, *thing, *time])
        other = " ".join(word[side] for word in [who, *time, *thing, does])
        pairs.append((f"The {english}.", f"{other} {ending}"))
    return pairs


if __name__ == "__main__":
    language, seed, file = sys.argv[1:]
    lines = (f"{english}\t{other}\n" for english, other in toy_pairs(language, seed))
    Path(file).write_text("".join(lines), encoding="utf-8")
