from datetime import date
from html.parser import HTMLParser

from tutor.dialogue.page import page_text
from tutor.dialogue.turn import Turn
from tutor.language.blocks import Balance, Bar, Bars, Diagram, Stop, Table, Timeline


class Page(HTMLParser):
    """The page with `words` in every place where words can go."""

    def __init__(self, words):
        super().__init__()
        self.tags, self.text = [], ""
        bar = Bar(words, -0.5, words)
        blocks = (
            f"{words}\n- {words}",
            Bars((bar,), numbered=True),
            Balance(words, words, (bar,)),
            Timeline((Stop(words, words, words),)),
            Table((words,), ((words,),)),
            Diagram(((words, True), (words, False))),
        )
        self.source = page_text(words, date(2026, 3, 4), [Turn(words, blocks)])
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, attrs))

    def handle_data(self, data):
        self.text += data


def test_text_stays_text():
    words = '</title></pre><script>alert("{x}")</script><img src=x> &amp;'
    page = Page(words)
    assert page.tags == Page("plain").tags
    assert page.text.count(words) == 18
    assert ("ul", []) in page.tags


def test_the_page_needs_no_other_file():
    page = Page("plain\x1b\x00")
    assert not {name for _, attrs in page.tags for name, _ in attrs} & {"src", "href"}
    assert not any(part in page.source for part in ("url(", "@import", "\x1b", "\x00"))
    assert "4 March 2026" in page.text
