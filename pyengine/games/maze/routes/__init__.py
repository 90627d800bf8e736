"""Finding a way through a level, for `pyengine check`, the autopilot and the hint.

Read it in this order: thinking, chart, moves, search, tour, pilot, verdict.
"""
