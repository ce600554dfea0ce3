"""Settings of the LLM, and of the methods that use it."""

from pragsum.settings.table import Table


class Llm(Table):
    pass


class Abstractive(Table):
    pass
