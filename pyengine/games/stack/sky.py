"""The sky behind the tower: from dawn over the hills, up through the clouds, to the stars."""

from pyengine.geometry.vector import lerp
from pyengine.scene.camera import Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.meshes.lighting import css
from pyengine.scene.meshes.mesh import Colour
from pyengine.scene.sky import afar

# The colours at the top and the bottom of the window, every STAGE layers. Each is chosen to stand
# apart from the tower's own colour at that height. After the last, they begin again.
SKIES: tuple[tuple[Colour, Colour], ...] = (
    ((92, 130, 214), (255, 214, 196)),
    ((58, 140, 226), (196, 232, 252)),
    ((86, 62, 160), (255, 170, 140)),
    ((18, 16, 58), (98, 58, 132)),
    ((8, 10, 34), (38, 44, 92)),
    ((24, 62, 96), (120, 200, 190)),
)
STAGE = 15
CLOUDS = ((0.14, 1.0), (0.85, 0.75), (0.3, 0.55), (0.72, 1.1))  # across the window, and size


def sky(score: int, height: float, window: Window) -> tuple[str, Divs, Divs]:
    """The background, what is in front of it, and the mist that the tower rises out of."""
    stage, share = divmod(score / STAGE, 1)
    before, after = (SKIES[int(stage + n) % len(SKIES)] for n in (0, 1))
    top, bottom = (lerp(a, b, share) for a, b in zip(before, after, strict=True))
    night = max(0.0, min(1.0, (90 - top[2]) / 40 + 1))

    backdrop: Divs = {}
    if night:
        backdrop["1-stars"] = Div("stars", {"opacity": f"{night:.2f}"})
    if (sunk := round(height * window.height / 45)) < window.height / 2:
        backdrop["2-hills"] = Div("hills", {"transform": f"translateY({sunk}px)"})
    for number, (across, size) in enumerate(CLOUDS):
        # Smaller ones are further off, and sink more slowly. Each comes round again from above.
        down = (0.18 + number * 0.27 + height * size / 22) % 1.4 - 0.2
        x, y = (across - 0.5) * window.width, (down - 0.5) * window.height
        style = afar(x, y, size * window.perspective / 750) | {
            "opacity": f"{0.8 - 0.65 * night:.2f}"
        }
        backdrop[f"3-cloud{number}"] = Div(f"cloud shape{number % 2}", style)
    mist = {"mist": Div("mist", {"color": css(bottom)})}
    return f"linear-gradient({css(top)},{css(bottom)} 90%)", backdrop, mist
