import os

# An index past the end of a record's row would otherwise overwrite the next field unnoticed.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
