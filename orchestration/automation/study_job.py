"""The job that runs the paper's retrieval study."""

import dagster as dg

from assets.study import compare_retrieval


@dg.job
def study() -> None:
    """Compares ways to chunk, clean and embed on the home's references, into `retrieval_study`."""
    compare_retrieval()
