"""Writing words in another script, by their sound."""

from translatish.translit.transliterator import Transliterator

__all__ = ["Transliterator"]
