"""`python -m tutor` is the `mdp-tutor` command."""

import sys

from tutor.cli import main

sys.exit(main())
