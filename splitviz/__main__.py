import sys

from splitviz.cli.main import main

sys.exit(main())
