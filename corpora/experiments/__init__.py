"""The published experiments: their recipes, make rules and tables."""
