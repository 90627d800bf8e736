"""Pathfinding through a level, for `pyengine check`, the autopilot and the hint.

Read it in the order of the table in docs/routes.md. In a level where nothing moves, the files
platforms, timetable, departures and respawns do nothing, so they can wait.
"""
