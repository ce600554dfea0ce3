from pragsum.text.folding import ASCII_FOLDING, fold, fold_forms, snake_case


def test_case_and_accents_go_and_other_forms_only_where_asked():
    assert fold("Größe ΈΣΟΔΑ χρήσης m²") == "grosse εσοδα χρησησ m²"
    assert fold_forms("Größe Ａ m² №") == "grosse a m2 no"


def test_the_table_for_bytes_leaves_all_but_ascii_alone():
    assert "Café_A-1".encode().translate(ASCII_FOLDING).decode() == "café a 1"


def test_a_header_becomes_a_name():
    assert snake_case(" Fiscal-Year (FY) ") == "fiscal_year_fy"
