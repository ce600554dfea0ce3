"""Settings of enrichment, and of the sentiment experiments."""

from pragsum.settings.table import Table


class Enrichment(Table):
    pass


class Sentiment(Table):
    pass
