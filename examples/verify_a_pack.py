"""Report each claim of a pack that is not true. Usage: verify_a_pack.py [FILE]"""

import sys
from pathlib import Path

from solver.pyramid import read_deals, verify

for entry in read_deals(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("pack.csv")):
    found = verify(entry, entry.rules or "draw-three")
    finding = "; ".join(check.message for check in found.failures) or ("as claimed" if found.passed else "no claim")
    print(f"{entry.name or f'line {entry.line}'}: {finding}")
