"""The checks that board.py runs, grouped by topic."""
