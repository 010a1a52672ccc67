"""Trains and compares the heads that score sentences. docs/summaries.md has the method."""
