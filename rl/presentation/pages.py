"""A self-contained HTML page."""

from collections.abc import Iterable

from markupsafe import Markup

from planner.presentation.blocks import Block
from planner.presentation.html import element, html
from rl.presentation.plots import default_style

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1rem; font-weight: normal; color: #555; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.15rem; margin-top: 2.2rem; }
h3 { font-size: 1rem; margin: 0; }
.headline { font-size: 1.3rem; line-height: 1.4; margin-top: .3rem; }
.note, figcaption { font-size: .875rem; color: #555; margin: .2rem 0; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: .875rem; }
.scroll { overflow-x: auto; margin: 1rem 0; }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #ddd; white-space: nowrap; }
th { border-bottom: 2px solid #888; }
figure { margin: 1rem 0; }
svg { width: 100%; height: auto; }
.columns { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr));
           gap: 1.2rem; }
.columns ul { list-style: none; font-size: .875rem; margin: .3rem 0; padding: 0; }
.columns ol { font-size: .875rem; margin: .3rem 0; padding-left: 2rem; overflow-wrap: anywhere; }
"""
_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{title}
<style>{style}</style>
</head>
<body>
{heading}
{body}
</body>
</html>
""")


def page(title: str, parts: Iterable[Block | Markup]) -> str:
    """A generator of `parts` runs in here, so its plots are drawn in the default style."""
    with default_style():
        body = Markup("\n").join(
            part if isinstance(part, Markup) else html([part], max_rows=None) for part in parts
        )
    names = {"title": element("title", title), "heading": element("h1", title)}
    return str(_PAGE.format(style=Markup(_STYLE), body=body, **names))


def figure(svg: Markup, caption: str) -> Markup:
    return Markup("<figure>{}{}</figure>").format(svg, element("figcaption", caption))
