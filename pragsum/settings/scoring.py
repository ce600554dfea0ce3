"""Settings of the metrics and of the judge."""

from pragsum.settings.table import Table


class Scores(Table):
    pass


class Judge(Table):
    pass
