import io
from dataclasses import replace

import pypdfium2 as pdfium

import pragsum
from pragsum.briefs.html import briefs_to_html
from pragsum.briefs.model import Since
from pragsum.corpus.sample import SAMPLE_PDFS
from pragsum.summary import RedFlag
from pragsum.topics.model import TOPICS, TopicPassage
from tests.support.browser import chromium, sticks_out, watched_page

MARKUP = "<script>alert(1)</script> & {{ 7 * 7 }}"
SENTENCES = (
    "The company expects that substantially higher interest rates will reduce its earnings in the "
    "coming year, although management has hedged about half of its outstanding borrowings.",
    "Die Unternehmensgruppe erwartet aufgrund gestiegener Finanzierungskosten im kommenden "
    "Geschäftsjahr ein niedrigeres Ergebnis, obwohl der Vorstand etwa die Hälfte der bestehenden "
    "Verbindlichkeiten langfristig abgesichert hat.",
    "Η εταιρεία αναμένει ότι τα σημαντικά υψηλότερα επιτόκια θα μειώσουν τα κέρδη της κατά την "
    "επόμενη χρήση, αν και η διοίκηση έχει αντισταθμίσει τα μισά δάνεια.",
)


def test_a_full_brief_with_three_warnings_prints_on_one_page_and_its_text_stays_text():
    brief = pragsum.brief(SAMPLE_PDFS / "tarnwell_cycles_2024.pdf")
    briefs = [
        replace(
            brief,
            company=MARKUP,
            passages=tuple(TopicPassage(topic, text, 100, None) for topic in TOPICS * 4),
            warnings=(RedFlag("going_concern", text * 2, 100),) * 3,
            since=Since("Since last year", (text,) * 3),
        )
        for text in SENTENCES
    ]
    assert min(one.words for one in briefs) >= 480
    narrow = {"width": 400, "height": 800}
    with chromium() as browser, watched_page(browser, viewport=narrow, offline=True) as page:
        page.set_content(briefs_to_html([(one, MARKUP) for one in briefs]))
        assert page.locator("h1").all_inner_texts() == [f"{MARKUP}, 2024"] * 3
        assert not sticks_out(page)
        assert len(pdfium.PdfDocument(io.BytesIO(page.pdf(prefer_css_page_size=True)))) == 3
