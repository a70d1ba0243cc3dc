"""Every link between the project's Markdown files leads to a file, and to a heading in it."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    page
    for pattern in ("*.md", "docs/**/*.md", "firmware/**/*.md", "hardware/**/*.md", "host/**/*.md")
    for page in ROOT.glob(pattern)
)
MARKDOWN = MarkdownIt().enable("table")


def anchors(page):
    """As GitHub makes them from headings: a repeated one gets -1, -2 and so on."""
    html = MARKDOWN.render(page.read_text(encoding="utf-8"))
    seen = Counter()
    for heading in re.findall(r"<h\d>(.*?)</h\d>", html):
        slug = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


def broken_links(page):
    html = MARKDOWN.render(page.read_text(encoding="utf-8"))
    for link in re.findall(r'(?:href|src)="(.*?)"', html):
        scheme, _, path, _, anchor = urlsplit(link)
        target = page.parent / unquote(path) if path else page
        if scheme:
            continue
        if not target.exists() or (anchor and unquote(anchor) not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `oracle` command\n\n"
        "[good](page.md#the-oracle-command) [web](https://example.org) `[code](no.md)`\n"
        '[no heading](#gone) [no file](gone.md) <img src="gone.png">\n',
        encoding="utf-8",
    )
    assert list(broken_links(page)) == ["#gone", "gone.md", "gone.png"]
