"""Scoring output against references: `bleu` for translations, `edits` for transcripts."""
