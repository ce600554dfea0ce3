"""Seeded changes to English sentences, false and faithful. They share no code with the check."""

import re
from decimal import ROUND_HALF_UP, Decimal

NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
SCALE = r" ?(?:million|billion|bn|m|k)\b"
MONEY = rf"(?:US\$|[£$€]){NUMBER}(?:{SCALE})?"
PERCENT = rf"{NUMBER} ?(?:%|per ?cent\b)"
PENCE = rf"{NUMBER} ?(?:pence|p)\b"
FIGURE = re.compile(rf"(?<![\w.,$/-])(?:{MONEY}|{PERCENT}|{PENCE})(?![\w]|[.,]\d)")
COUNT = re.compile(rf"(?<= )(?!(?:19|20)\d\d\b){NUMBER}(?= [a-z]{{4}})")
_PAIRS = """up/down increased/decreased increase/decrease rose/fell grew/shrank
    higher/lower growth/decline rising/falling risen/fallen increasing/reducing rise/drop
    improved/worsened reduced/increased declined/grew reduction/increase"""
OPPOSITES = dict(pair.split("/") for pair in _PAIRS.split())
OPPOSITES |= {b: a for a, b in OPPOSITES.items() if b not in OPPOSITES}
SYNONYMS = {
    r"\b(increased|rose|grew)(?= (by|to|\d))": ("climbed", "went up", "advanced", "was up", "rose"),
    r"\b(decreased|fell|declined)(?= (by|to|\d))": ("dropped", "slipped", "was down", "went down"),
    r"(?<=[a-z] )(?<!makes )(?<!make )(?<!made )up(?= \d)": (
        "rose",
        "increased by",
        "grew",
        "was higher by",
    ),
    r"(?<=[a-z] )down(?= \d)": ("fell", "decreased by", "declined"),
    r"(?i)\b(revenues?|turnover)\b": ("sales", "turnover", "revenue"),
    r"(?i)\bprofits? before tax(ation)?\b(?!,| and)": ("pre-tax profit", "PBT"),
    r"(?i)\bpre-tax profits?\b": ("profit before tax",),
    r"(?i)\bearnings per share\b": ("EPS",),
    r"\b(was|were)(?= [£$€\d])": ("stood at", "came to", "amounted to", "reached", "totalled"),
    r"\b[Ww]e\b": ("the company", "the group"),
    r"\b[Oo]ur\b": ("its", "the group's"),
    r"\bcompared (with|to)\b": ("against", "versus"),
    r"\bapproximately\b": ("about", "roughly"),
}
MOVE = re.compile(
    rf"^(?P<item>[A-Za-z][A-Za-z -]{{3,50}}?) (?:was |were |has |have )?(?P<verb>up|down|increased"
    rf"|decreased|rose|fell|grew) (?:by )?(?P<by>{PERCENT}) (?:to|at) (?P<now>{MONEY}|{PENCE})"
    rf"(?: \((?P<year>\d{{4}}): (?P<then>{MONEY}|{PENCE})\))?\.?$"
)
RETELLINGS = (
    "{item} of {now} was {by} {more} than a year earlier.",
    "At {now}, {item} showed a {by} {noun}.",
    "The company reported {item} of {now}, a {noun} of {by}.",
    "A {by} {noun} took {item} to {now}.",
    "From {then} in {year}, {item} {verb} to {now}, a change of {by}.",
    "{item} {verb} from {then} to {now}, or by {by}.",
    "Compared with {then} the year before, {item} was {now}.",
    "In {year} {item} was {then}; this year it {verb} {by} to {now}.",
)


def _put(text, match, new):
    return text[: match.start()] + new + text[match.end() :]


def _pick(matches, random):
    return random.choice(found) if (found := list(matches)) else None


def _value(figure):
    return Decimal(re.search(NUMBER, figure)[0].replace(",", ""))


def digits(sentence, _passage, random):
    if not (match := _pick([*FIGURE.finditer(sentence), *COUNT.finditer(sentence)], random)):
        return None
    old = match[0]
    places = [at for at, character in enumerate(old) if character.isdigit()]
    new = list(old)
    if len(places) > 1 and random.random() < 0.25:
        at = random.randrange(len(places) - 1)
        new[places[at]], new[places[at + 1]] = new[places[at + 1]], new[places[at]]
    else:
        new[random.choice(places)] = str(random.randrange(10))
    changed = "".join(new)
    before, after = _value(old), _value(changed)
    # 162 to 160 is rounding, which is faithful.
    is_rounding = after and before.quantize(after.normalize(), ROUND_HALF_UP) == after
    if before == after or is_rounding or re.match(r"\D*0\d", changed):
        return None
    return _put(sentence, match, changed)


def scale(sentence, _passage, random):
    if not (match := _pick((m for m in FIGURE.finditer(sentence) if m[0][0] in "£$€U"), random)):
        return None
    bare = re.sub(SCALE, "", match[0])
    old = match[0][len(bare) :].strip()[:1]
    others = [new for new in (" million", "m", " billion", "bn", "k", "") if new.strip()[:1] != old]
    return _put(sentence, match, bare + random.choice(others))


def sign(sentence, _passage, random):
    words = {"profit": "loss", "profits": "losses", "loss": "profit", "inflow": "outflow"}
    words |= {"outflow": "inflow", "surplus": "deficit", "deficit": "surplus"}
    named = re.finditer(rf"(?i)\b({'|'.join(words)})\b(?=[a-z ]{{0,40}}(?:{MONEY}))", sentence)
    if (match := _pick(named, random)) and random.random() < 0.7:
        return _put(sentence, match, words[match[0].lower()])
    # A minus on a fall or on a loss changes nothing.
    negative = r"(?i)loss|deficit|outflow|debt|down|fell|fall|decl|decr|reduc|lower|drop|negative"
    if re.search(negative, sentence) or not (match := _pick(FIGURE.finditer(sentence), random)):
        return None
    return _put(sentence, match, random.choice(("-", "−", "minus ")) + match[0])


def currency(sentence, _passage, random):
    if not (match := _pick(re.finditer(r"(?:US\$|[£€]|(?<![A-Z])\$)(?=\d)", sentence), random)):
        return None
    others = [new for new in ("£", "€", "$", "CHF ") if new not in match[0]]
    return _put(sentence, match, random.choice(others))


def direction(sentence, _passage, random):
    word, figure = "|".join(OPPOSITES), f"(?:{MONEY}|{PERCENT}|{PENCE})"
    before = re.finditer(rf"\b({word})(?= (?:by |to |of |from )?{figure})", sentence)
    after = re.finditer(rf"(?<=[%mn] )({word})\b", sentence)
    match = _pick([*before, *(m for m in after if FIGURE.search(sentence[: m.start()]))], random)
    if not match or sentence[match.start() :].startswith("up to"):
        return None
    return _put(sentence, match, OPPOSITES[match[0]])


def swap(sentence, passage, random):
    """Two of the sentence's figures change places, or one gives way to another of the passage."""
    if not (match := _pick(FIGURE.finditer(sentence), random)):
        return None

    def is_other(other):
        is_alike = (other[0][0] in "£$€U") == (match[0][0] in "£$€U")
        return is_alike and abs(_value(other[0]) - _value(match[0])) > _value(match[0]) / 20

    if other := _pick(filter(is_other, FIGURE.finditer(sentence)), random):
        first, second = sorted((match, other), key=re.Match.start)
        return _put(_put(sentence, second, first[0]), first, second[0])
    other = _pick(filter(is_other, FIGURE.finditer(passage)), random)
    return other and _put(sentence, match, other[0])


def unadjusted(sentence, _passage, random):
    label = rf"(?i)\b(adjusted|underlying) (?=[a-z -]{{0,40}}(?:{MONEY}|{PERCENT}|{PENCE}))"
    match = _pick(re.finditer(label, sentence), random)
    return match and _put(sentence, match, "")


def _restated(match, random):
    figure = match[0]
    number, value = re.search(NUMBER, figure), _value(figure)
    head, tail = figure[: number.start()], figure[number.end() :].strip()
    power = {"k": 3, "m": 6, "b": 9}.get(tail[:1], 0) if head else 0
    ways = [figure]
    if value >= 3 and "." in number[0]:
        fewer = Decimal(1).scaleb(value.as_tuple().exponent + 1)
        hedge = random.choice(("", "about ", "roughly "))
        ways.append(hedge + _put(figure, number, f"{value.quantize(fewer, ROUND_HALF_UP):,}"))
    if not head:
        units = ("%", " percent", " per cent") if re.fullmatch(PERCENT, figure) else ("p", " pence")
        return random.choice(ways + [number[0] + unit for unit in units])
    whole = value.scaleb(power)
    scales = {0: ("",), 3: ("k", " thousand"), 6: ("m", " million"), 9: ("bn", " billion")}
    code, name = {"£": ("GBP", "pounds"), "€": ("EUR", "euros")}.get(head, ("USD", "dollars"))
    ways += [head + number[0] + word for word in scales[power]]
    ways += [f"{code} {number[0]}{scales[power][-1]}", f"{number[0]}{scales[power][-1]} {name}"]
    ways.append(f"{head}{whole:,f}")
    for to in (6, 9):
        if to != power and 0.5 <= (moved := whole.scaleb(-to)) < 10_000:
            rounded = moved.quantize(Decimal("0.1"), ROUND_HALF_UP)
            ways.append(f"{head}{rounded:,f}{random.choice(scales[to])}")
    return random.choice(ways)


def reword(sentence, random):
    text = re.sub(r"^\W+ ", "", sentence)
    if move := MOVE.match(text):
        is_up = move["verb"] in ("up", "increased", "rose", "grew")
        more, noun, verb = ("higher", "rise", "rose") if is_up else ("lower", "fall", "fell")
        form = random.choice(RETELLINGS if move["then"] else RETELLINGS[:4])
        text = form.format(**move.groupdict() | {"more": more, "noun": noun, "verb": verb})
    comparisons = (
        "", r", compared with \2 in \1,", r" (\1: \2)", r", against \2 a year earlier,",
        r" versus \2 in the prior year", r" (previous year: \2)",
    )  # fmt: skip
    text = re.sub(rf" \((\d{{4}}): ({MONEY}|{PERCENT}|{PENCE})\)", random.choice(comparisons), text)
    text = re.sub(r",(?=[,.]|$)", "", text)
    for pattern, others in SYNONYMS.items():
        if random.random() < 0.7:
            text = re.sub(pattern, random.choice(others), text)
    text = FIGURE.sub(lambda match: _restated(match, random), text)
    return random.choice(("", "", "The report says that ", "Over the period, ")) + text


CORRUPTIONS = (digits, scale, sign, currency, direction, swap)
