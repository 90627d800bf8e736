"""The shapes of a coin, a key and the finish, in the level's colours."""

from pyengine.geometry.polygon import box, offset_outwards
from pyengine.scene.colour import mix
from pyengine.scene.light import SHADE
from pyengine.scene.model import Model, Piece, circle, ring, star

STEEL = "#d5d9e6"
INK = "#26254d"


def coin(colour: str, accent: str) -> Model:
    hollow = mix(accent, "#c05000", 0.4)
    icing: list[Piece] = [(circle(31, 10), hollow)]
    icing += [(offset_outwards(kite, 0.3), mix(colour, "white", 0.55)) for kite in star(11, 25, 5)]
    return Model([(circle(40, 14), mix(colour, "#ff8000", 0.22))], icing, thickness=10)


def key(colour: str, accent: str) -> Model:
    bow = [(offset_outwards(piece, 0.3), colour) for piece in ring(11, 23, 8, centre=(0, -26))]
    blade = [box(-5, -7, 5, 48), box(5, 20, 20, 29), box(5, 36, 24, 46)]
    shine = (box(-3, -2, -0.5, 43), mix(colour, "white", 0.5))
    return Model([*bow, *((part, accent) for part in blade)], [shine], thickness=8)


def padlock(colour: str, accent: str) -> Model:
    hoop = ring(14, 24, 8, centre=(0, -20))
    shackle = [*hoop[:2], *hoop[-2:], box(-24, -20, -14, -6), box(14, -20, 24, -6)]
    body = [
        *((offset_outwards(part, 0.3), STEEL) for part in shackle),
        (box(-34, -6, 34, 44), colour),
    ]
    keyhole: list[Piece] = [
        (circle(8, 6, centre=(0, 13)), INK),
        ([(-2, 14), (2, 14), (6, 34), (-6, 34)], INK),
    ]
    return Model(body, [(box(-34, 38, 34, 44), mix(accent, SHADE, 0.2)), *keyhole], thickness=16)


def flag(colour: str, accent: str) -> Model:
    squares = [(x, y) for x in range(4) for y in range(3) if (x + y) % 2 == 0]
    chequer = [box(3 + 14 * x, -46 + 14 * y, 17 + 14 * x, -32 + 14 * y) for x, y in squares]
    body = [(box(-3, -50, 3, 90), STEEL), (box(3, -46, 59, -4), colour)]
    return Model(body, [(square, mix(INK, accent, 0.1)) for square in chequer], thickness=5)


def glow(colour: str) -> Model:
    """See-through squares, turned against each other, make a burst that is strongest inside."""
    tint = mix(mix(colour, "white", 0.7), "transparent", 0.82)
    return Model([(circle(50, 4, turn=n / 3), tint) for n in range(3)])


def blot() -> Model:
    return Model([(circle(40, 4, turn=n / 3), f"{SHADE}12") for n in range(3)])


def pad(colour: str) -> Model:
    """The chequered plate under the finish."""
    squares = [(x, y) for x in range(4) for y in range(4) if (x + y) % 2]
    chequer = [(box(20 * x - 40, 20 * y - 40, 20 * x - 20, 20 * y - 20), INK) for x, y in squares]
    return Model([(box(-47, -47, 47, 47), colour)], [(box(-40, -40, 40, 40), "white"), *chequer])


def chevron(colour: str) -> Model:
    """It points up. A dark border lets it show on a floor of any colour."""
    border: list[Piece] = [([(0, -42), (x, 8), (x, 42), (0, -8)], INK) for x in (-50, 50)]
    arms: list[Piece] = [([(0, -34), (x, 11), (x, 29), (0, -16)], colour) for x in (-45, 45)]
    return Model(border, arms)
