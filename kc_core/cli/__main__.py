"""`python -m kc_core.cli` is `kc`."""

from kc_core.cli.app import main

main()
