"""The benchmark behind `make bench`. docs/figures.md holds its method and its figures."""
