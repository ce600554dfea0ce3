"""Builders and checks that the tests of HTML, report packages and Word share."""

import unicodedata
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

PROSE = (
    "The mill ran at full capacity for most of the year, and orders from builders stayed strong. "
    "We raised prices twice to cover the cost of timber, and lost no customer by it. "
    "The new kiln will be ready in the spring."
)

RESOURCES = """<div style="display:none"><ix:header><ix:hidden>{hidden}</ix:hidden><ix:resources>
<xbrli:context id="year"><xbrli:period><xbrli:startDate>2023-02-01</xbrli:startDate>
<xbrli:endDate>2024-01-31</xbrli:endDate></xbrli:period></xbrli:context>
<xbrli:context id="day"><xbrli:period><xbrli:instant>2024-01-31</xbrli:instant></xbrli:period>
</xbrli:context>
<xbrli:context id="segment"><xbrli:entity><xbrli:segment>Mills</xbrli:segment></xbrli:entity>
<xbrli:period><xbrli:instant>2024-01-31</xbrli:instant></xbrli:period></xbrli:context>
<xbrli:context id="scenario"><xbrli:period><xbrli:instant>2024-01-31</xbrli:instant></xbrli:period>
<xbrli:scenario>Parent</xbrli:scenario></xbrli:context>
<xbrli:unit id="eur"><xbrli:measure>iso4217:EUR</xbrli:measure></xbrli:unit>
<xbrli:unit id="shares"><xbrli:measure>xbrli:shares</xbrli:measure></xbrli:unit>
<xbrli:unit id="eps"><xbrli:divide><xbrli:unitNumerator><xbrli:measure>iso4217:EUR</xbrli:measure>
</xbrli:unitNumerator><xbrli:unitDenominator><xbrli:measure>xbrli:shares</xbrli:measure>
</xbrli:unitDenominator></xbrli:divide></xbrli:unit>
</ix:resources></ix:header></div>"""


def page(body, css=""):
    return (
        '<html xmlns:ifrs="https://xbrl.ifrs.org/taxonomy/2022-03-24/ifrs-full">'
        f"<head><title>Tab</title><style>{css}</style></head><body>{body}</body></html>"
    ).encode()


def number(text, context="year", unit="eur", more=""):
    return (
        f'<ix:nonFraction name="ifrs:Revenue" contextRef="{context}" unitRef="{unit}" {more}>'
        f"{text}</ix:nonFraction>"
    )


def zipped(files, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def outline(content):
    return [(block.kind, block.text) for block in content.blocks]


def assert_well_formed(content):
    for block in content.blocks:
        assert block.page is None
        for cell in block.text.split("\t") if block.kind == "table_row" else [block.text]:
            assert cell
            assert cell == " ".join(cell.split())
            assert not any(unicodedata.category(letter) == "Cc" for letter in cell)
