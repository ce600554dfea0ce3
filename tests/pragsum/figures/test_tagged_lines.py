from pragsum.documents.model import Document, Fact
from pragsum.figures import read_statements


def facts(concept, this, last, *, is_balance=False):
    return [
        Fact(concept, value, "EUR", None if is_balance else f"{year}-01-01", f"{year}-12-31", None)
        for year, value in ((2024, this * 1e3), (2023, last * 1e3))
    ]


def test_tags_give_the_lines_where_the_print_has_no_table():
    tagged = (
        *facts("Revenue", 48_310, 41_020),
        *facts("CostOfSales", 43_618, 39_880),
        *facts("ProfitLoss", 4_692, 1_140),
        *facts("Inventories", 9_320, 8_010, is_balance=True),
        *facts("CashAndCashEquivalents", 4_215, 2_940, is_balance=True),
        *facts("Assets", 13_535, 10_950, is_balance=True),
    )
    read = read_statements(Document((), "en", facts=tagged)).statements
    assert [
        (one.label, one.values, one.proved, one.figure) for one in read["income_statement"].lines
    ] == [
        ("Revenue", (48_310e3, 41_020e3), (True, True), "revenue"),
        ("Cost of sales", (43_618e3, 39_880e3), (True, True), None),
        ("Profit loss", (4_692e3, 1_140e3), (True, True), "net_profit"),
    ]
    assert [one.is_total for one in read["balance_sheet"].lines] == [False, False, True]
    assert read["cash_flow"] is None
