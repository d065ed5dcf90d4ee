from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kc_lsp.markup import paragraph

PIECES = [*"\\`*_[]()<>&#!|~+-=.:;1a \n", "```", "&amp;", "<b>", "http://x", "12.", "<!--", "<=x@y.z>"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join).filter(str.strip)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts)
def test_a_paragraph_renders_as_its_own_text(text):
    opening, inline, _ = MarkdownIt().enable("strikethrough").parse(paragraph(text, markdown=True).value)
    assert opening.type == "paragraph_open"
    assert [(part.type, part.content) for part in inline.children] == [("text", " ".join(text.split()))]
