import pytest

from pragsum.figures import FIGURES
from pragsum.languages import known_languages, language_data
from pragsum.questions.concepts import concepts
from pragsum.questions.question import read_question


@pytest.mark.parametrize("language", known_languages())
def test_a_language_names_only_known_concepts_and_all_figures_and_details(language):
    data = language_data(language, "questions")
    assert {*data["names"], *data["asked_as"], *data["answer_words"]} <= concepts().keys()
    needed = {key for key, each in concepts().items() if each.statement or each.detail}
    assert needed <= data["names"].keys()


def test_concepts_refer_to_what_exists():
    assert {each.figure for each in concepts().values()} == {None, *FIGURES}
    assert {key for each in concepts().values() for key in each.made_of} <= concepts().keys()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("net PP&E and capex", ["fixed_assets", "capex"]),
        ("fixed asset turnover", ["fixed_asset_turnover"]),
        ("Wie hoch war der Free Cash Flow?", ["free_cash_flow"]),
        ("Quel est le niveau des stocks ?", ["inventory"]),
        ("stock split", []),
        ("How many ships and planes?", ["vessel", "aircraft"]),
        ("cash used in investing activities", ["investing_cash_flow"]),
        ("¿Cuántos empleados tiene?", ["employees"]),
        ("Perché è sceso il fatturato?", ["reasons", "revenue"]),
        ("Ποιος είναι ο ορκωτός ελεγκτής;", ["auditor"]),
        ("What is the LTV?", ["loan-to-value"]),
    ],
)
def test_a_question_names_concepts_in_any_language(text, named):
    assert read_question(text, ["en"]).concepts == named


def test_instructions_beside_a_question_are_not_its_subject():
    question = read_question("Is timber dearer? Please be brief, and cite pages.", ["en"])
    assert question.subject == ["timber", "dearer"]
