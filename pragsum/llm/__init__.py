"""The one way to an LLM: a server or a model in process, behind a cache, a ledger and a budget.

Every run imports this package, so it imports nothing itself. Start at `client.open_llm`.
"""
