"""The job of making briefs from files."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from pragsum.briefs.model import Brief, check_words
from pragsum.briefs.own_topics import OwnTopic, read_topics
from pragsum.documents.listing import TOPICS_FOLDER
from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.runtime.paths import expand_user, named_home
from pragsum.summarizers.file_jobs import FileJob


@dataclass(frozen=True)
class BriefRequest(FileJob[Brief]):
    profile: Profile
    words: int
    own_topics: tuple[OwnTopic, ...]

    @classmethod
    def of(cls, words: int, home: str | PathLike[str] | None) -> "BriefRequest":
        """A folder with `topics/` in it is home enough, as a brief needs nothing else of one."""
        check_words(words)
        folder = None if home is None else expand_user(home)
        has_topics = folder is not None and (folder / TOPICS_FOLDER).is_dir()
        profile = Profile(home=folder if has_topics else named_home(home))
        return cls(profile, words, read_topics(profile.home))

    @property
    def home(self) -> Path | None:
        return self.profile.home

    def load(self) -> bool:
        # Not at the top, so that a single file is being read meanwhile.
        from pragsum.briefs.making import load_models

        load_models()
        return True

    def make(self, document: Document) -> Brief:
        from pragsum.briefs.kept_since import load_since
        from pragsum.briefs.making import make_brief

        brief = make_brief(document, self.profile, self.words, self.own_topics)
        return replace(brief, since=load_since(self.home, document)) if self.home else brief
