"""Faults in a translation that a program can see."""

import re

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_ASCII_DIGITS = str.maketrans("०१२३४५६७८९", "0123456789", ",")
_LOOP = re.compile(r"(.{2,40}?)\1{3}")
# Hindi runs to about as many characters as English.
_SHORTEST, _LONGEST, _SLACK = 0.5, 2.0, 16


def is_sound(source: str, answer: str) -> bool:
    """No broken character, no lost number, no loop, and a plausible length."""
    return (
        bool(answer)
        and "\ufffd" not in answer
        and _SHORTEST * (len(source) - _SLACK) <= len(answer) <= _LONGEST * len(source) + _SLACK
        and _numbers(source) <= _numbers(answer)
        and (not _LOOP.search(f"{answer} ") or bool(_LOOP.search(f"{source.lower()} ")))
    )


def _numbers(text: str) -> set[str]:
    return {number.translate(_ASCII_DIGITS) for number in _NUMBER.findall(text)}
