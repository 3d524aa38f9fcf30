"""Makes the level of the first sample. scripts/make_sample.py runs it."""
