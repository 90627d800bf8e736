"""Plays an author's game in the sandbox, where it can reach neither the page nor the network.

    the page                                 the sandbox
    Flow ─► RemoteLoop ───── a job ────────► GameLoop ─► the game
            (remote.py) ◄─── an outcome ──── (worker.py) ─► a drawing, for the sandbox's frame

outcome.py checks what comes back. web/js/player/game-sandbox.js carries the messages.
"""
