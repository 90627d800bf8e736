"""The numbers that the boxes are tuned by. They suit boxes from 0.01 to a few units across."""

TICK = 0.01  # seconds

# Finding contacts
SPARE_REACH = 0.01  # units that a box looks beyond where its speed can take it
SKIN = 0.002  # units; an overlap this thin only counts as touching, so that joints do not snag
MAX_LOOKS = 3  # times in one tick that boxes which were knocked off course may look again

# Solving them
MAX_PASSES = 16  # over the contacts of one island
AGREED = 0.001  # units a second; when no push changes a speed by more, the passes end
STEADY = 0.1  # units a second; a slower box is as good as the ground to the one that it bears
LEAST_INERTIA = 0.005  # share of a box's largest inertia that it has about every axis

# Mending overlaps
SLOP = 0.0005  # units of overlap that are left alone, so that boxes at rest do not shiver
MAX_NUDGE = 0.02  # units a tick
NUDGE_PASSES = 4

# Sleeping
STILL = 0.005  # units; a box is still while none of its corners strays further
TICKS_TO_SLEEP = 50
