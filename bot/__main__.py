"""`python -m bot` is the same as `riposte`."""

import sys

from bot.cli import main

sys.exit(main())
