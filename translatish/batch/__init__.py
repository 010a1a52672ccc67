"""The whole job for many files."""

from translatish.batch.job import Batch

__all__ = ["Batch"]
