"""Writing words in another script, by their sound."""
