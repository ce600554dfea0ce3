"""Settings of the sequence-to-sequence method, and of the filters on a corpus."""

from pragsum.settings.table import Table


class Seq2seq(Table):
    pass


class Corpus(Table):
    pass
