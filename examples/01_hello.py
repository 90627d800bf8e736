"""The smallest scene. Change the colour or the words."""

from pyengine import Scene, ball

scene = Scene("Hello", sky="dodgerblue")
scene.add(ball(2.5, "tomato", detail=2))
scene.label("Hello, world!", at=(0, -3.6, 0)).scale = 3
