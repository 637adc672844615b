"""Start the program, for `python -m apple2ui`."""

from apple2ui.cli.main import main

raise SystemExit(main())
