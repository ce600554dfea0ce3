import pytest

from tests.pragsum.documents.pdf.drawing import Drawing


def test_a_footnote_mark_does_not_become_a_digit_of_its_number():
    page = Drawing()
    x = page.text(page.text(50, 200, "The margin was 12.5"), 196, "1", 6)
    x = page.text(page.text(x, 200, ", a record return"), 196, "A", 6)
    page.text(x, 200, " for us.")
    assert page.texts() == ["The margin was 12.5¹, a record return for us."]


@pytest.mark.parametrize(("size", "rise"), [(6, 4), (7, 3), (10, 3), (5, 5), (8, 2)])
@pytest.mark.parametrize(("mark", "read"), [("1", "¹"), ("12", "¹²"), ("1,2", "¹,²")])
def test_a_mark_that_is_raised_by_the_text_rise(size, rise, mark, read):
    page = Drawing()
    text = page.canvas.beginText(50, 600)
    for part, part_size, part_rise in (
        ("Earnings were 12.5", 10, 0),
        (mark, size, rise),
        (" pence a share.", 10, 0),
    ):
        text.setFont("Helvetica", part_size)
        text.setRise(part_rise)
        text.textOut(part)
    page.canvas.drawText(text)
    assert page.texts() == [f"Earnings were 12.5{read} pence a share."]


def test_a_mark_in_a_table_cell():
    page = Drawing()
    page.table(50, 200, [("Revenue", "48,312", "41,075"), ("Profit", "4,650", "3,100")], (300, 380))
    page.text(300, 197, "2", 6)
    assert page.texts() == ["Revenue\t48,312²\t41,075", "Profit\t4,650\t3,100"]


def test_a_mark_before_a_number():
    page = Drawing()
    page.text(page.text(50, 197, "1", 6), 200, "2023 was restated for the sale of the ferries.")
    assert page.texts() == ["¹2023 was restated for the sale of the ferries."]
