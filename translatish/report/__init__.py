"""One self-contained HTML page about corpora, runs and translations. Needs the report extra."""
