"""The checks that board.py runs, by what they are about."""
