"""`python -m tests.fuzzing GAME FIRST_SEED COUNT`: more seeds than the suite has time for."""

import os
import sys
import traceback
from collections import Counter

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

from tests.fuzzing.trials import PLAYS, play, spoil

game, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
fates = Counter()
for seed in range(first, first + count):
    for trial in [spoil, play] if game in PLAYS else [spoil]:
        try:
            fates += trial(game, seed)
        except KeyboardInterrupt:
            sys.exit(f"Stopped at seed {seed}: {dict(fates)}")
        except Exception:
            fates["failed"] += 1
            print(f"{trial.__name__}, seed {seed}:\n{traceback.format_exc(limit=-3)}", flush=True)
print(dict(fates))
sys.exit(bool(fates["failed"]))
