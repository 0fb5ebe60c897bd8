"""Documents written in each format's own markup, and the texts that go into them."""

import io
import zipfile
import zlib
from textwrap import wrap

import pytest
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from paraphrase.io.documents.pictures.ocr import Tesseract
from paraphrase.io.documents.reading import read_document

ENGLISH = "The old ferry crossed the river twice a day until the new bridge was opened."
RUSSIAN = "Старый паром дважды в день ходил через реку, пока не открыли новый мост."
PADDING = "Our neighbour keeps three goats and sells their milk on Sundays."

needs_tesseract = pytest.mark.skipif(
    len(Tesseract().languages) < 2, reason="needs Tesseract with Russian and English"
)

TRANSITIONAL = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
)
STRICT = (
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
    "http://purl.oclc.org/ooxml/officeDocument/relationships",
)


def seen(path):
    """The words of a document, and the first word of each note of a trick."""
    document = read_document(path)
    return " ".join(document.text.split()), [trick.split()[0] for trick in document.tricks]


def with_letters_inside(text, plain, concealed):
    return "".join(plain(word[:1]) + concealed("xk") + plain(word[1:] + " ") for word in text.split())


def picture_of(text, size=16, ink=20, paper=255, width=50):
    """A grey PIL image, like a screenshot."""
    rows = wrap(text, width)
    picture = Image.new("L", (int(0.65 * size * width), int(1.4 * size * (len(rows) + 1))), paper)
    font = ImageFont.truetype(findfont("DejaVu Sans"), size)
    for number, row in enumerate(rows):
        ImageDraw.Draw(picture).text((size, 1.4 * size * (number + 0.5)), row, ink, font)
    return picture


def png(picture):
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def docx(path, body, styles="", notes="", chunk=("chunk.txt", ""), namespaces=TRANSITIONAL, linked=None):
    """`linked` has the bytes or XML of more parts, by names that are their ids too."""
    word, relations = namespaces
    others = (
        'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
        'xmlns:v="urn:schemas-microsoft-com:vml" '
        'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" xmlns:mc="urn:compatibility"'
    )

    def part(tag, content):
        return f'<w:{tag} xmlns:w="{word}" xmlns:r="{relations}" {others}>{content}</w:{tag}>'

    def links(**targets):
        items = (
            f'<Relationship Id="{kind}" Type="{relations}/{kind}" Target="{to}"/>'
            for kind, to in targets.items()
        )
        namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(items)}</Relationships>'

    linked = linked or {}
    parts = {
        "_rels/.rels": links(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": links(
            styles="styles.xml",
            footnotes="notes.xml",
            aFChunk=f"/word/{chunk[0]}",
            **{name: name for name in linked},
        ),
        "word/document.xml": part("document", f"<w:body>{body}</w:body>"),
        "word/styles.xml": part("styles", styles),
        "word/notes.xml": part("footnotes", notes),
        f"word/{chunk[0]}": chunk[1],
    }
    for name, content in linked.items():
        parts[f"word/{name}"] = content if isinstance(content, bytes) else part("part", content)
    return zipped(path, parts)


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def odt(path, body, styles="", more=None):
    kinds = ("office", "text", "style", "table", "draw", "fo", "form", "xlink")
    namespaces = " ".join(
        f'xmlns:{kind}="urn:oasis:names:tc:opendocument:xmlns:{kind}:1.0"' for kind in kinds
    )
    content = (
        f"<office:document-content {namespaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped(
        path, {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, **(more or {})}
    )


def line(text, x=50, y=700, settings=""):
    """PDF operators that draw a line of 12-point Helvetica."""
    return f"q BT /F 12 Tf {settings} {x} {y} Td ({text}) Tj ET Q "


def pdf(path, *pages, picture=None, told_as=None, trailer="", page_settings="", drawn="", catalog=""):
    """A page for each string of operators. "/Picture Do" draws `picture`, a grey PIL image.

    `told_as` maps the letters that are drawn to those that the font says they are. `drawn` is the content of
    "6 0 R", a form of 500 by 100 points.
    """

    def stream(settings, data):
        data = zlib.compress(data, 1)
        return b"<<%b/Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (
            settings.encode(),
            len(data),
            data,
        )

    width, height, pixels = (*picture.size, picture.tobytes()) if picture else (1, 1, b"\0")
    kids = " ".join(f"{7 + 2 * number} 0 R" for number in range(len(pages)))
    letters = "".join(
        f"1 beginbfchar <{ord(a):02x}> <{ord(b):04x}> endbfchar " for a, b in (told_as or {}).items()
    )
    font = "/Encoding/WinAnsiEncoding" + "/ToUnicode 5 0 R" * bool(told_as)
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>".encode(),
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{font}>>".encode(),
        stream(
            f"/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray/BitsPerComponent 8", pixels
        ),
        stream("", f"begincmap {letters} endcmap".encode()),
        stream("/Subtype/Form/BBox[0 0 500 100]/Resources<</Font<</F 3 0 R>>>>", drawn.encode()),
    ]
    resources = "<</Font<</F 3 0 R>>/XObject<</Picture 4 0 R/Figure 6 0 R>>/ExtGState<</Clear<</ca 0>>>>>>"
    for operators in pages:
        page = f"/MediaBox[0 0 612 792]{page_settings}/Resources{resources}/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Parent 2 0 R{page}>>".encode(), stream("", operators.encode("latin-1"))]
    data, table = b"%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    path.write_bytes(data + end.encode())
    return path
