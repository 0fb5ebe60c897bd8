"""Documents in each format, made from paragraphs."""

from html import escape

import docx
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure


def write_docx(path, paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)


def write_html(path, paragraphs):
    path.write_text("".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs), encoding="utf-8")


def write_text(path, paragraphs, encoding="utf-8", line_end="\n"):
    path.write_bytes((line_end * 2).join(paragraphs).encode(encoding))


def write_pdf(path, pages):
    """A page for each text."""
    with rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
        for text in pages:
            figure = Figure((12, 4))
            figure.text(0.02, 0.9, text, va="top", size=7)
            pdf.savefig(figure)
