"""The translation stage."""

from translatish.translate.engine import Candidate
from translatish.translate.glossary import Glossary
from translatish.translate.translator import Translator

__all__ = ["Candidate", "Glossary", "Translator"]
