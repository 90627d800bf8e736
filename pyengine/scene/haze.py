"""Distance haze: far things fade into the colour of the horizon."""

HORIZON = "#e2f0fa"
CLEAR = 250.0  # px; nothing nearer is hazy
REACH = 7000.0  # px; nothing further can be seen


def haze(distance: float) -> float:
    """From 0 for clear air to 1 for nothing but haze."""
    clear = 1 - min(1.0, max(0.0, distance - CLEAR) / (REACH - CLEAR))
    return 1 - clear * clear
