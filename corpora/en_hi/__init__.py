"""The recipe for the bundled English-to-Hindi model (docs/training.md)."""
