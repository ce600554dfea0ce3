"""A home's knowledge, as enrichment searches it."""

from pragsum.enrichment.retrieval import NEIGHBORS, Knowledge
from pragsum.enrichment.terms import home_terms
from pragsum.enrichment.versions import indexing_inputs
from pragsum.errors import UsageError
from pragsum.profile import Profile
from resources.postgres.database import Database
from resources.store.knowledge import Propositions
from resources.support.hashing import hash_value


def propositions_for(database: Database, profile: Profile) -> Propositions:
    return Propositions(database, hash_value(indexing_inputs(profile))[:16])


def home_knowledge(database: Database, profile: Profile) -> list[Knowledge]:
    """Empty where the home has none."""
    index = home_terms(profile.home)
    if not index.rows:
        return []
    propositions = propositions_for(database, profile)
    if not propositions.is_searchable():
        raise UsageError(
            "The home's knowledge is not indexed with its present settings. Run `pragsum run`."
        )
    return [Knowledge(index, lambda near, limit: propositions.nearest(near, NEIGHBORS, limit))]
