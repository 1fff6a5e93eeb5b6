"""Run as `python -m bench.blind`."""

from bench.blind.commands import main

main()
