from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.topics.model import TOPICS
from pragsum.topics.passages import find_passages
from pragsum.topics.reading import Reading
from tests.pragsum.ranking.reports import OTHER_LANGUAGES, document_of, report_in
from tests.pragsum.topics import reports
from tests.pragsum.topics.reports import REPORT, report


def passages_of(document, words=500, own=None):
    return find_passages(Reading.whole(document), words, own)[0]


def text_of(document, words=500, topic=None):
    return "\n".join(p.text for p in passages_of(document, words) if topic in (None, p.topic))


@pytest.mark.parametrize(
    ("topic", "text", "page"),
    [
        ("business", reports.BUSINESS, 1),
        ("results", f"{reports.LOSS} {reports.CAUSE}", 3),
        ("outlook", reports.GUIDANCE, 2),
        ("liquidity", reports.DEBT, 3),
        ("risks", reports.RISK, 4),
    ],
)
def test_each_topic_opens_with_its_fact_and_its_page(topic, text, page):
    first = next(passage for passage in passages_of(report()) if passage.topic == topic)
    assert (first.text, first.page) == (text, page)


@pytest.mark.parametrize("padding", ["I thank", "open day", "No single supplier", "Dear"])
def test_a_brief_is_not_padded(padding):
    assert padding not in text_of(report(), 2000)


def test_a_topic_that_the_report_lacks_has_no_passage():
    document = report(REPORT.replace(reports.OUTLOOK, ""))
    passages, crowded_out = find_passages(Reading.whole(document), 500)
    assert {passage.topic for passage in passages} == set(TOPICS) - {"outlook"}
    assert not crowded_out


def test_with_too_little_room_the_result_stays_and_the_rest_is_said_to_be_crowded_out():
    passages, crowded_out = find_passages(Reading.whole(report()), 14)
    assert [passage.text for passage in passages] == [reports.LOSS]
    assert set(crowded_out) == set(TOPICS) - {"results"}


def test_a_fact_that_is_restated_is_given_once():
    again = "Group revenue was £48.3 million in the year (2030: £43.1 million)."
    assert text_of(report(REPORT.replace("## Cash", f"{again}\n## Cash"))).count("48.3") == 1


def test_a_leaning_sentence_stays_out_without_the_one_before():
    assert "impairment" not in text_of(report(REPORT.replace(f"{reports.LOSS} ", "")))


@pytest.mark.parametrize(
    "misleading",
    [
        "In 2030, revenue rose by 31% to £43.1m, driven by a large order from the navy.",
        "Costs for the year to December 31, 2030, rose by £4.0m, which is due to a new plant.",
        "An impairment charge of £3.5m was recorded on the spout works in the autumn of 2030.",
        "The profit for the year was £1.7m (2030: £0.9m).",
    ],
)
def test_another_years_or_the_parents_result_stays_out(misleading):
    assert misleading not in text_of(report(REPORT.replace("## Cash", f"{misleading}\n## Cash")))


def test_a_change_between_two_earlier_years_stays_out():
    old = "Costs fell by 48% from £29.9m in 2029 to £15.4m, mainly due to lower rents."
    assert old not in text_of(report(REPORT.replace("## Cash", f"{old}\n## Cash")))


@pytest.mark.parametrize(("title", "is_quoted"), [("Trading", True), ("Hotel segment", False)])
def test_a_segments_result_does_not_pass_for_the_groups(title, is_quoted):
    result = "Operating profit rose by 40% to £2.1m, mainly due to higher prices and lower costs."
    text = REPORT.replace("## Cash", f"## {title}\n### Earnings\n{result}\n## Cash")
    quoted = text_of(report(text))
    assert (result in quoted) == is_quoted
    assert reports.DEBT in quoted


def test_a_segment_named_in_passing_does_not_say_whose_result_it_is():
    result = "Total revenue fell by 17% to £3.1m, due to a cut in volume to protect segment profit."
    text = REPORT.replace("## Cash", f"## Hotel segment\n{result}\n## Cash")
    assert result not in text_of(report(text))


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (
            "## Cash",
            "Exceptional costs of £0.1m were incurred, mainly due to the move of an office.",
        ),
        (
            "No single",
            "In 2019 we depended on one supplier of spouts, and lost £2.0m when it failed.",
        ),
        ("Yours sincerely", "We expect to do so profitably, with margins of about 30% in 2032."),
        ("## Cash", "14.2m) rose by 12% to £16.0m, mainly due to higher prices for steel."),
    ],
)
def test_what_is_trivial_stale_or_cut_loose_stays_out(before, line):
    assert line not in text_of(report(REPORT.replace(before, f"## More\n{line}\n{before}")))


def test_a_sentence_among_the_risks_that_names_none_stays_out():
    line = "The Group had tax losses of £27.5m at the year end."
    assert line not in text_of(
        report(REPORT.replace("No single", f"{line}\nNo single")), topic="risks"
    )


def test_this_years_largest_customers_are_a_risk_and_last_years_are_not():
    shares = "For the year ended December 31, {}, two customers accounted for {}% of total revenue."
    this, last = shares.format(2031, 83), shares.format(2030, 71)
    text = REPORT.replace(reports.RISK, "").replace("## Cash", f"{this} {last}\n## Cash")
    assert text_of(report(text), topic="risks") == this


def test_the_largest_one_off_explains_the_result_and_is_no_risk():
    charge = "In May we closed the whistle works, leading to charges of £9.2m."
    text = REPORT.replace(f" {reports.CAUSE}", "").replace("No single", f"{charge}\nNo single")
    assert charge in text_of(report(text), topic="results")


def test_news_does_not_say_what_the_company_does():
    news = "The sale of our spout works brought the group total proceeds of £19.4m."
    document = report(REPORT.replace(reports.BUSINESS, f"## Our business\n{news}"))
    assert news not in text_of(document, topic="business")


def test_last_years_story_stays_out_also_where_it_goes_on_undated():
    old = "Revenue fell in 2030 compared with 2029.\nKettle sales fell by £4.1m due to a strike."
    assert "strike" not in text_of(report(REPORT.replace("## Cash", f"{old}\n## Cash")))


@pytest.mark.parametrize(
    "opener",
    [
        "In the year to December 31, 2030, we recognized a loss on a loan of £1.4m.",
        "Impairments rose to £6.0m in 2030 compared to £1.0m in 2029.",
    ],
)
def test_a_paragraph_on_last_year_stays_out_to_its_end(opener):
    old = "We recorded £4.4m of charges in December 2030 on a ship that was sold in 2031."
    assert "£4.4m" not in text_of(report(REPORT.replace("## Cash", f"{opener} {old}\n## Cash")))


def test_where_the_year_is_not_known_no_date_is_stale():
    assert reports.DEBT in text_of(replace(report(), fiscal_year=None, period_end=None))


def test_a_sole_supplier_among_the_risks_is_one():
    sole = "We buy all of our heating elements from a single supplier in South Korea."
    assert sole in text_of(report(REPORT.replace("No single", f"{sole}\nNo single")), topic="risks")


def test_last_years_forecast_is_no_outlook():
    old = "We had expected revenue of between £50m and £53m and a margin of 9%."
    assert old not in text_of(report(REPORT.replace(reports.GUIDANCE, old)), topic="outlook")


def test_an_item_brings_the_sentence_that_opens_its_list():
    listed = "For 2032 we expect:\n• revenue growth of 8% to 10% and a margin of about 9%."
    assert text_of(report(REPORT.replace(reports.GUIDANCE, listed)), topic="outlook") == (
        listed.replace("\n", " ")
    )


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_in_other_languages_the_result_and_the_outlook_are_found(language):
    document, (result, _, outlook) = report_in(language)
    assert result in text_of(document, topic="results")
    assert outlook in text_of(document, topic="outlook")


def test_an_own_topic_is_found_by_its_examples_or_is_missing():
    own = {
        "climate": ["We cut our greenhouse gas emissions.", "Our sites aim to be carbon neutral."],
        "aviation": ["Our airline added twelve aircraft.", "Passenger numbers rose on all routes."],
    }
    found = [(p.topic, p.page) for p in passages_of(report(), own=own) if p.topic in own]
    assert found == [("climate", 5)]


_LINES = st.sampled_from(REPORT.splitlines()) | st.text("aB .:;•*1%£é\t", max_size=30)


@settings(max_examples=40)
@given(st.lists(_LINES, max_size=40), st.integers(20, 300), st.sampled_from(["en", "de", None]))
def test_any_report_gives_its_own_words_once_and_within_the_limit(lines, words, language):
    document = document_of("\n".join(line for line in lines if line.strip("# \t")), language)
    passages = passages_of(document, words, {"kettles": ["We make kettles."]})
    assert sum(len(passage.text.split()) for passage in passages) <= words
    spans = [span for passage in passages for span in passage.spans]
    assert len(spans) == len(set(spans))
    for passage in passages:
        quoted = (document.blocks[block].text[start:end] for block, start, end in passage.spans)
        assert passage.text == " ".join(quoted)
