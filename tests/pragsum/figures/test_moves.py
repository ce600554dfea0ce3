from pragsum.figures import read_statements
from pragsum.figures.moves import moves_behind_result
from pragsum.rendering.figures import moves_note
from tests.pragsum.topics.reports import REPORT, report

STATEMENT = REPORT.replace("(9,200)\t–", "(9,200)\t0")


def test_a_cost_that_kept_pace_with_revenue_is_no_move():
    moves = moves_behind_result(read_statements(report(STATEMENT)))
    assert [move.line.label for move in moves] == ["Impairment", "Administrative expenses", "Tax"]


def test_the_note_gives_each_line_in_both_years_and_its_page():
    [note] = moves_note(read_statements(report(STATEMENT)))
    assert "(page 6): Impairment, (£9.20m) from £0; Administrative expenses, (£15.3m)" in note


def test_a_line_that_no_sum_proves_is_left_out():
    moves = moves_behind_result(read_statements(report(STATEMENT.replace("(9,200)", "(92,000)"))))
    assert "Impairment" not in [move.line.label for move in moves]
