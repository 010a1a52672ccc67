"""Rebuilds the bundled transliteration models. docs/transliteration.md has the method."""
