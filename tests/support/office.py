"""Small Word, Hangul and PDF files, made for tests."""

import io
import subprocess
import zipfile
from xml.sax.saxutils import escape

from evaluator.documents.reader import parse_document
from evaluator.documents.wrapping import width

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def texts(data, name):
    return [paragraph.text for paragraph in parse_document(data, name).paragraphs]


def located(data, name):
    return [(paragraph.locator, paragraph.text) for paragraph in parse_document(data, name).paragraphs]


def grid_of(table):
    """Each place's text. A merged cell's is in all the places that it covers."""
    places = ([table.at(row, column) for column in range(1, table.columns + 1)] for row in range(1, table.rows + 1))
    return [[cell.text if cell else "" for cell in row] for row in places]


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return packed.getvalue()


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def word_paragraph(*content, properties=""):
    """Content that starts with `<` is XML; any other is a run's text."""
    inner = "".join(each if each.startswith("<") else word_run(each) for each in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def word_table(*rows):
    cells = ("".join(f"<w:tc>{word_paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    grid = '<w:gridCol w:w="4000"/>' * len(rows[0])
    return f"<w:tbl><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def word_call(number):
    return f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="{number}"/></w:r>'


def word_note(number, text):
    return f'<w:footnote w:id="{number}">{word_paragraph("<w:r><w:footnoteRef/></w:r>", " " + text)}</w:footnote>'


def word_margin(*kinds, pages="default"):
    """The section's properties, which put its `header` or `footer` on these pages."""
    references = "".join(f'<w:{kind}Reference w:type="{pages}" r:id="{kind}"/>' for kind in kinds)
    return f"<w:sectPr>{references}</w:sectPr>"


def docx(*body, **parts):
    """`parts` gives the inner XML of `styles`, `numbering`, `footnotes`, `endnotes`, `comments`, `header` or `footer`.

    Each part's relation has its name as its id.
    """
    roots = {"header": "hdr", "footer": "ftr"}
    spaces = (
        f'xmlns:w="{WORD}" xmlns:r="{RELATION}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )

    def relations(targets):
        each = (f'<Relationship Id="{k}" Type="{RELATION}/{k}" Target="{t}"/>' for k, t in targets)
        return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'

    kinds = {"document": "document.main"} | {name: name for name in parts}
    types = "".join(f'<Override PartName="/word/{n}.xml" ContentType="{WORD_TYPE}.{k}+xml"/>' for n, k in kinds.items())
    default = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{default}{types}</Types>',
            "_rels/.rels": relations([("officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": relations((name, f"{name}.xml") for name in parts),
            "word/document.xml": f"<w:document {spaces}><w:body>{''.join(body)}</w:body></w:document>",
        }
        | {
            f"word/{name}.xml": "<w:{0} {1}>{2}</w:{0}>".format(roots.get(name, name), spaces, inner)
            for name, inner in parts.items()
        }
    )


def hangul_paragraph(*content, shape=0):
    inner = "".join(each if each.startswith("<") else f"<t>{escape(each)}</t>" for each in content)
    return f'<p paraPrIDRef="{shape}"><run>{inner}</run></p>'


def hwpx(*body, header="", sections=1):
    space = 'xmlns="http://www.hancom.co.kr/hwpml/2011/paragraph"'
    return zipped(
        {
            "mimetype": "application/hwp+zip",
            "Contents/header.xml": f'<head {space} secCnt="{sections}">{header}</head>',
            "Contents/section0.xml": f"<sec {space}>{''.join(body)}</sec>",
        }
    )


def pdf_text(text, x=72, y=700, size=10, matrix="1 0 0 1"):
    """Hangul is one em wide and ASCII half of one."""
    return f"BT /F1 {size} Tf {matrix} {x} {y} Tm <{text.encode('utf-16-be').hex()}> Tj ET\n"


def pdf_lines(*lines, top=700):
    """Lines down a page whose margin is 90 columns away. `^1` is a raised footnote mark, and "" a blank line."""
    drawn = []
    for row, line in enumerate(lines):
        x, y = 72, top - 16 * row
        before, marked, after = line.partition("^")
        for text, rise, size in ((before, 0, 10), (after[:1] if marked else "", 3.5, 6.5), (after[1:], 0, 10)):
            drawn += [pdf_text(text, x, y + rise, size)] if text else []
            x += width(text) * size / 2
    return "".join(drawn)


def pdf_picture(wide, high):
    return f"q {wide} 0 0 {high} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"


def pdf(*pages, mapped=True, trailer=""):
    """A4 pages, each given as its drawing commands. Without `mapped`, no glyph says what character it is."""

    def stream(text):
        return f"<< /Length {len(text)} >>\nstream\n{text}\nendstream"

    ranges = "".join(f"1 beginbfrange <{n:02x}00> <{n:02x}ff> <{n:02x}00> endbfrange\n" for n in range(0xD8))
    kids = " ".join(f"{7 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 595 842] >>",
        "<< /Type /Font /Subtype /Type0 /BaseFont /Plain /Encoding /Identity-H /DescendantFonts [4 0 R] "
        f"{'/ToUnicode 6 0 R' if mapped else ''} >>",
        "<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Plain /DW 1000 /W [32 126 500] /FontDescriptor 5 0 R "
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>",
        "<< /Type /FontDescriptor /FontName /Plain /Flags 4 /Ascent 850 /Descent -150 /FontBBox [0 -150 1000 850] >>",
        stream(f"begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange\n{ranges}endcmap"),
    ]
    for page in pages:
        resources = "/Resources << /Font << /F1 3 0 R >> >>"
        objects += [f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>", stream(page)]
    body, offsets = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\n"
    return f"{body}{table}startxref\n{len(body)}\n%%EOF\n".encode("ascii")


def converted(path, suffix):
    """The file as LibreOffice saves it in another format."""
    folder = path.parent / "converted"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    return folder / f"{path.stem}.{suffix}"
