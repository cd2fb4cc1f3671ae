"""Measurements of quality and speed, each run as `python -m benchmarks.NAME DATA`."""
