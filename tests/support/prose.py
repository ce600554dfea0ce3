"""Fiction for the presets, and a short way to summarize it."""

from pragsum.documents.reading import parse_entries
from pragsum.presets import load_preset
from pragsum.profile import Profile
from pragsum.summarizers import METHODS
from pragsum.summary import join_passages

ARTICLE = (
    "The town of Elderwick will replace its river ferry with a footbridge, the council said on "
    "Monday. The bridge will cost four million pounds and open in two years. He said that the "
    "weather had been kind. Some 900 people cross the river each day, and the ferry is often out "
    "of service in winter. Sign up for our newsletter on the Elderwick council, ferry and bridge. "
    "The council will borrow half of the cost of the bridge. A bakery nearby sells very good buns. "
    "Ferry staff will be offered other work with the council. Anglers fear that the bridge will "
    "disturb the salmon in the river. A survey of the river bed starts next month."
)


def read(text, suffix=".txt"):
    [entry] = parse_entries(text.encode(), suffix, as_report=False)
    return entry.document


def passages_of(document, preset, method=None, words=None):
    profile = Profile(preset=load_preset(preset))
    return METHODS[method or profile.preset.method](document, profile, words).passages


def summary_of(text, preset, method=None, words=None):
    return join_passages(passages_of(read(text), preset, method, words))
