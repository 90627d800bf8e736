"""Reads a stage as CSS would."""


def world_divs(stage):
    """The divs of its world by name. Those of a moved part get the part's transform too."""
    divs = {}
    for name, div in stage.children["world"].children.items():
        if div.classes != "part":
            divs[name] = div
            continue
        for inner_name, inner in div.children.items():
            transform = f"{div.style['transform']} {inner.style['transform']}"
            divs[inner_name] = inner._replace(style=inner.style | {"transform": transform})
    return divs
