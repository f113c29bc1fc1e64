"""Results as one HTML page that needs no other file."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files

from wlcoref_allen.errors import InputError
from wlcoref_allen.rendering.marks import Mark, Result, mark_mentions

_HUES = 10
# A browser lays out only the blocks in view. They are cut at a line break or, failing that, at the
# end of a sentence.
_BLOCK_CHARACTERS = 3000
_LINE_END = re.compile(r"(?<=\n)")
_SENTENCE_END = re.compile(r"(?<=[.!?]\s)|(?<=[。！？])")


@dataclass(frozen=True)
class View:
    """The page's source is `html`. A notebook shows it in a frame."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        size = "width: 100%; height: 26em; border: 1px solid #8886; resize: vertical"
        frame = f'title="Chains" sandbox="allow-scripts" style="{size}"'
        return f'<iframe {frame} srcdoc="{escape(self.html)}"></iframe>'


def view(*results: Result) -> View:
    """Return a page that shows the chains of one or more results."""
    if not all(isinstance(result, Mapping) and "names" in result for result in results):
        raise InputError("view takes results that have 'names'. For a list, call view(*results)")
    return View("".join(html_page(results)).encode(errors="replace").decode())


def html_page(results: Iterable[Result]) -> Iterator[str]:
    return page_of("Chains", map(_section, results))


def page_of(title: str, *bodies: Iterable[str]) -> Iterator[str]:
    style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    yield (
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{style}</style>\n<script>{script}</script>\n"
        "</head>\n<body>\n"
    )
    for body in bodies:
        yield from body
    yield "</body>\n</html>\n"


def _section(result: Result) -> str:
    title = f"<h1>{escape(str(result['id']))}</h1>" if "id" in result else ""
    sizes = [len(spans) for spans in result["char_clusters"]]
    entities = "".join(
        f"<li><button {chain_attributes(chain)}><bdi>{escape(result['names'][chain])}</bdi>"
        f"<small>{sizes[chain]}</small></button></li>"
        for chain in sorted(range(len(sizes)), key=lambda chain: -sizes[chain])
    )
    listing = f"<ul>{entities}</ul>" if entities else "<p>None found.</p>"
    return (
        f'<section>{title}<nav aria-label="Entities"><h2>Entities</h2>{listing}</nav>'
        f'<article dir="auto"><div>{"".join(_blocks(result))}</div></article></section>\n'
    )


def _blocks(result: Result) -> Iterator[str]:
    has_lines = result["text"].count("\n") * _BLOCK_CHARACTERS * 3 > len(result["text"])
    breaks = _LINE_END if has_lines else _SENTENCE_END
    depth = size = 0
    for piece in mark_mentions(result):
        if isinstance(piece, Mark):
            depth += 1 if piece.opens else -1
            yield _opening(result, piece) if piece.opens else "</mark>"
            continue
        for index, run in enumerate(breaks.split(piece)):
            if index and not depth and size > _BLOCK_CHARACTERS:
                size = 0
                yield "</div><div>"
            size += len(run)
            yield escape(run, quote=False)


def _opening(result: Result, mark: Mark) -> str:
    tip = result["names"][mark.chain]
    if mark.index_in_chain and "probabilities" in result:
        tip += f" ({result['probabilities'][mark.chain][mark.index_in_chain]:.0%})"
    return f'<mark {chain_attributes(mark.chain)} tabindex="0" title="{escape(tip)}">'


def chain_attributes(chain: int) -> str:
    return f'class="h{chain % _HUES}" data-chain="{chain + 1}"'
