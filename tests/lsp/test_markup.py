from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kc_lsp.markup import Page

PIECES = [*"\\`*_[]()<>&#!|~+-=.:;1a \n", "```", "&amp;", "<b>", "http://x", "12.", "<!--", "<=x@y.z>"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join).filter(str.strip)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts)
def test_a_paragraph_renders_as_its_own_text(text):
    page = Page(markdown=True)
    page.paragraph(text)
    opening, inline, _ = MarkdownIt().enable("strikethrough").parse(page.content().value)
    assert opening.type == "paragraph_open"
    assert [(part.type, part.content) for part in inline.children] == [("text", " ".join(text.split()))]


@settings(derandomize=True, deadline=None)
@given(texts)
def test_code_cannot_leave_its_block(text):
    page = Page(markdown=True)
    page.java(text)
    [block] = MarkdownIt().parse(page.content().value)
    assert (block.type, block.content) == ("fence", text + "\n")


@settings(derandomize=True, deadline=None)
@given(texts)
def test_a_quote_cannot_leave_its_span(text):
    page = Page(markdown=True)
    page.quote("See", text)
    _, inline, _ = MarkdownIt().parse(page.content().value)
    _, quoted = inline.children
    assert (quoted.type, quoted.content) == ("code_inline", " ".join(text.splitlines()))
