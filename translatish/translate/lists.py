"""The word lists that come with this package."""

from pathlib import Path


def read_list(name: str) -> list[list[str]]:
    """Its rows, without comments."""
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
