import sys

from solver._cli.main import main

sys.exit(main())
