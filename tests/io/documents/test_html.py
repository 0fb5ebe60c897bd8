from email.message import EmailMessage

import pytest

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.reading import read_document
from tests.io.documents.makers import ENGLISH, PADDING, RUSSIAN, seen, with_letters_inside

STYLE = """<style>p .a{display:none} @media screen{.b{color:#FFF}}
.dark{background:navy} .c:hover{opacity:0}</style>"""


@pytest.fixture
def read(saved):
    return lambda html: seen(saved(html, "page.html"))


@pytest.mark.parametrize("encoding", ["iso-8859-5", "koi8-r", "windows-1251", "utf-8"])
def test_the_declared_charset_counts(encoding, read):
    assert read(f'<meta charset="{encoding}"><p>Ёж'.encode(encoding)) == ("Ёж", [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
@pytest.mark.parametrize("meta", ["", '<meta charset="utf-8">'])
def test_a_page_that_declares_nothing_or_only_a_template_s_utf8_is_read(meta, encoding, read):
    assert read(f"{meta}\n<p>{RUSSIAN}".encode(encoding)) == (RUSSIAN, [])


@pytest.mark.parametrize(
    ("attributes", "note"),
    [
        ("hidden", "Hidden"),
        ("class=a", "Hidden"),
        ("style='visibility:hidden'", "Hidden"),
        ("style='height:0;overflow:hidden;padding:0'", "Hidden"),
        ("style='opacity:0'", "Hidden"),
        ("style='color:transparent'", "Hidden"),
        ("style='position:absolute;left:-9999px'", "Hidden"),
        ("class=b", "White"),
        ("style='color:rgb(254,254,254)'", "White"),
        ("style='font-size:0'", "Tiny"),
        ("style='font:400 .1em serif'", "Tiny"),
    ],
)
def test_concealed_text_neither_breaks_words_nor_pads(attributes, note, read):
    concealed = f"<span {attributes}>{{}}</span>".format
    assert read(f"{STYLE}<p>{with_letters_inside(ENGLISH, str, concealed)}") == (ENGLISH, [note])
    assert read(f"{STYLE}<p>{ENGLISH}<p>{concealed(PADDING)}") == (ENGLISH, [note])


@pytest.mark.parametrize(
    "html",
    [
        "<div class=dark><p class='b c'>{shown}",
        "<table><tr><td bgcolor=000080><font color=white>{shown}",
        "<div style='background:url(sea.jpg)'><p class=b>{shown}",
        "<link rel=stylesheet href=site.css><p class=b>{shown}",
        "<div style='font-size:0'><p style='font-size:14px'>{shown}",
        "<body style='display:none'><p>{shown}",
        "<nav><div hidden>{hidden}</div></nav><p>{shown}",
        "<ul style='display:none'><li><a href=a>{hidden}</a></ul><p>{shown}",
        "<div class=cookie-notice hidden>{hidden}</div><p>{shown}",
        "<script></script><div hidden>{hidden}</div><p>{shown}",
        "<body></body></html><p>{shown}",
    ],
)
def test_an_ordinary_page_gets_no_note(html, read):
    assert read(STYLE + html.format(shown=ENGLISH, hidden=PADDING)) == (ENGLISH, [])


def test_a_page_past_a_limit_is_refused(read):
    with pytest.raises(ParaphraseError, match="at most 1,000,000 tags"):
        read("<p>a" * 1_000_001)
    with pytest.raises(ParaphraseError, match="at most 3,000,000 characters of CSS"):
        read("<style>" + "a{}" * 1_000_001)


@pytest.mark.parametrize(
    "html",
    [
        "<svg><title>No</title><defs><text>No</text></defs><text>{}</text></svg>",
        '<input value="{}"><input type=hidden value=No>',
        '<iframe srcdoc="<p>{}"></iframe>',
        "<p style='opacity:0;animation:appear 1s forwards'>{}",
        "<div style='color:transparent'><p style='color:black'>{}",
        "<div><template shadowrootmode=open><p>{}</template><template>No</template></div>",
        "<div style='visibility:hidden'><p style='visibility:visible'>{}",
        "<div style='position:relative'><img style='position:absolute'><p style='color:white'>{}",
        "<p style='color:white;box-shadow:inset 0 0 0 99px navy'>{}",
        "<p style='color:white;-webkit-text-stroke:1px black'>{}",
        "<p style='height:0;overflow:hidden;padding-bottom:50%'>{}",
        "<style>p{{display:none}} :checked~p{{display:block}}</style><body><input type=radio checked><p>{}",
        "<style>p{{color:white}} @supports (display:grid){{p{{background:navy}}}}</style><p>{}",
        "<style>body div,ul{{color:white; p,&>b{{color:black}}}}</style><div><p>{}",
        "<style>p{{display:none; @media (width>=48rem){{display:block}}}}</style><p>{}",
        "<style>p{{display:none}} @media print,screen{{p{{display:block}}}}</style><p>{}",
        "<style>@media (width<=600px){{p{{display:none}}}}</style><p>{}",
        "<style media='(max-width:600px)'>p{{display:none}}</style><p>{}",
    ],
)
def test_all_that_a_browser_shows_is_read(html, read):
    assert read(html.format(ENGLISH)) == (ENGLISH, [])


def test_contents_notes_and_quotations_are_marked(saved):
    html = (
        "<div id=toc><ul><li>Ferries</ul></div><p>It sank.<sup><a href=#cite_note-1>1</a></sup>"
        "<p style='margin-left:1in'>Indented.<p>Plain<blockquote>Quoted.</blockquote>"
    )
    document = read_document(saved(html, "a.html"))
    assert document.text == "Ferries\n\nIt sank.¹\n\nIndented.\n\nPlain\n\nQuoted."
    assert (document.contents, document.note_marks) == (((0, 7),), (18,))
    assert [document.text[start:end] for start, end in document.block_quotes] == ["Indented.", "Quoted."]


@pytest.mark.parametrize("name", ["page.mhtml", "export.doc"])
@pytest.mark.parametrize(("charset", "transfer"), [("utf-8", "quoted-printable"), ("koi8-r", "base64")])
def test_a_page_saved_in_one_file_is_read_with_its_styles_and_frames(name, charset, transfer, saved):
    page = f"<link rel=stylesheet href=cid:look><p>{RUSSIAN}<p class=a>{PADDING}</p>"
    page += "<iframe src=cid:frame></iframe>"
    message = EmailMessage()
    message["Subject"] = "Ferries"
    message.set_content(page, "html", charset, cte=transfer)
    message.add_related(".a{display:none}", "css", cid="<look>")
    message.add_related(f"<p>{ENGLISH}", "html", cid="<frame>")
    assert seen(saved(message.as_bytes(), name)) == (f"{RUSSIAN} {ENGLISH}", ["Hidden"])
