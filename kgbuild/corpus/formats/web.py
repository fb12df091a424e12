"""HTML: the page's own text, without its menus, boxes and references."""

import re
from collections.abc import Iterator

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from kgbuild.corpus.documents import BREAK, Document, Unreadable
from kgbuild.corpus.lines import REFERENCES
from kgbuild.corpus.streams import as_text

_NEVER_TEXT = "head script style template svg math iframe object select textarea button nav rt".split()
_ASIDES = frozenset("aside dialog footer form header menu noscript pre".split())
_ASIDE_ROLES = frozenset("banner complementary contentinfo dialog menu navigation note search".split())
_ASIDE_NAMES = re.compile(
    r"(?:^|[\s_-])(?:ads?|advert\w*|banner|breadcrumbs?|catlinks|citations?|comments?|consent|cookies?|"
    r"editsection|footer|footnotes?|hatnote|headerlink|infobox|masthead|menu|metadata|nav|navbar|navbox|"
    r"navigation|newsletter|noprint|pagination|printfooter|redirected\w*|references?|reflist|related|"
    r"share|sidebar|sitesub|skip|social|sr-only|toc|toolbar|visually-hidden)(?:$|[\s_-])",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hr legend li main ol p pre section summary table td th tr ul".split()
) | frozenset(_HEADINGS)
_LINKS_ONLY = 0.8  # A block with this share of its text in links, and no full stop, is part of a menu.


def extract(source: str, data: bytes) -> Document:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = lxml.etree.fromstring(as_text(data).encode(), parser)
    if page is None:
        raise Unreadable("it holds no text")
    lxml.etree.strip_elements(page, *_NEVER_TEXT, with_tail=False)
    content = max(page.xpath("//main | //*[@role='main']"), key=_length, default=page)
    whole = _length(content)
    for element in list(content.iterdescendants()):
        # A page's wrapper may be a form, or have a class such as "with-sidebar".
        if _is_aside(element) and (_length(element) < whole / 2 or _is_hidden(element)):
            element.drop_tree()
    return Document(source, BREAK.join(_without_references(_blocks(content))))


def _length(element: HtmlElement) -> int:
    """How much of its text is not in links."""
    return sum(len(text.strip()) for text in element.xpath(".//text()[not(ancestor::a[@href])]"))


def _is_hidden(element: HtmlElement) -> bool:
    return "hidden" in element.attrib or bool(_HIDDEN.search(element.get("style", "")))


def _is_aside(element: HtmlElement) -> bool:
    if element.tag == "sup":
        return element.find(".//a") is not None or element.getparent().tag == "a"
    if element.tag in _ASIDES or element.get("role") in _ASIDE_ROLES or _is_hidden(element):
        return True
    # A section's id repeats its heading, and a link's class says where it leads: neither says what it is.
    if element.tag in ("a", "section", *_HEADINGS):
        return element.get("class") == "headerlink"
    own_id = "" if "section" in element.get("class", "") else element.get("id", "")
    return bool(_ASIDE_NAMES.search(f"{element.get('class', '')} {own_id}"))


def _blocks(content: HtmlElement) -> Iterator[tuple[str, str]]:
    """The tag and text of each paragraph that is more than links."""
    parts: list[str] = []
    linked = links = 0
    for event, element in lxml.etree.iterwalk(content, events=("start", "end")):
        if element.tag in _BLOCKS or element is content:
            text = re.sub(r"[^\S\x85]+", " ", "".join(parts)).replace("\x85", "\n").strip()
            if text and (linked < _LINKS_ONLY * len(text) or text.endswith(".") or element.tag in _HEADINGS):
                yield element.tag if event == "end" else "", text
            parts, linked = [], 0
        if element.tag == "a" and "href" in element.attrib:
            links += 1 if event == "start" else -1
        if event == "start":
            text = "\x85" if element.tag == "br" else element.text or ""
            text = text.replace("\n", "\x85") if element.tag == "pre" else text
        else:
            text = element.tail or ""
        parts.append(text)
        linked += len(text.strip()) if links else 0


def _without_references(blocks: Iterator[tuple[str, str]]) -> Iterator[str]:
    section = None
    for tag, text in blocks:
        if tag in _HEADINGS and (section is None or tag <= section):
            section = tag if tag != "h1" and REFERENCES.fullmatch(text) else None
        if section is None:
            yield text
