import sys

from solver._cli.process import run

sys.exit(run())
