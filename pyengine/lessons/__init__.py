"""Lessons: running and checking pupils' programs.

    the page (trusted)            the sandbox (a program can change anything here)
    judging.job      ── job ───►  sandbox.run
    judging.judge  ◄─ outcome ──

The job holds inputs, and never an expected answer. The outcome says what the program did. The page
checks its form (outcome.py), and the lesson's goal decides from it whether the program passed.
"""
