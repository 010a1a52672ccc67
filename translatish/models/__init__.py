"""Model folders: what exists, where it is cached, and how it gets there."""
