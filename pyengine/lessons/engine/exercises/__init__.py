"""The six functions that pupils write. These hold the answers, so they stay in the page."""

from pyengine.lessons.engine.exercises import collision, gravity, ground, light, own_space, walking

EXERCISES = {
    module.EXERCISE.function: module.EXERCISE
    for module in (walking, gravity, own_space, collision, ground, light)
}
