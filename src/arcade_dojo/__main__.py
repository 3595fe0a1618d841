"""`python -m arcade_dojo` is the `dojo` command."""

from arcade_dojo.cli import main

main()
