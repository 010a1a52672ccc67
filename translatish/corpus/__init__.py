"""Parallel text: fetching, reading, cleaning, splitting and describing it."""
