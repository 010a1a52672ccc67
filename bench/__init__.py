"""Speed and quality, beside the peers. `make bench` runs it; docs/results.md has the figures."""
