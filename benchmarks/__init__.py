"""Riposte's benchmarks: `python -m benchmarks`. docs/speed.md gives the method and the latest figures."""
