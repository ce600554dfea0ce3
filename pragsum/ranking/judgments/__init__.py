"""Judgments of a sentence that is to be quoted apart from its report, where it could mislead."""

from pragsum.ranking.judgments.investees import Holding, holding_of, is_investees_result
from pragsum.ranking.judgments.qualifiers import has_lost_qualifier, qualifier_of
from pragsum.ranking.judgments.wording import (
    is_boilerplate,
    is_chart_text,
    leans_on_previous,
    speaks_of_result,
)
from pragsum.ranking.judgments.years import is_about_another_year, names_another_year

__all__ = [
    "Holding", "has_lost_qualifier", "holding_of", "is_about_another_year", "is_boilerplate",
    "is_chart_text", "is_investees_result", "leans_on_previous", "names_another_year",
    "qualifier_of", "speaks_of_result",
]  # fmt: skip
