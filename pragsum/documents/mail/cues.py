"""The wording of mail, in all languages at once: a mail program's may not be its writer's."""

import re
from functools import cache

from pragsum.languages import known_languages, language_data


@cache
def cue(template: str) -> re.Pattern[str]:
    """A pattern in which `<key>` stands for any entry of that list in the `mail` tables."""

    def any_of(key: re.Match[str]) -> str:
        lists = (language_data(code, "mail")[key[1]] for code in known_languages())
        return f"(?:{'|'.join(dict.fromkeys(entry for entries in lists for entry in entries))})"

    return re.compile(re.sub(r"<(\w+)>", any_of, template), re.IGNORECASE)


def bare_subject(subject: str) -> str:
    """Without "Re:", "Fwd:" and the name of a mailing list."""
    marks = cue(r"(?:(?:<replies>|<forwards>)(?:\[\d+\])? ?: ?|\[[^\]]{1,40}\] ?)*").match(subject)
    return subject[marks.end() if marks else 0 :] or subject


def is_reply(subject: str) -> bool:
    return bool(cue(r"(?:\[[^\]]{1,40}\] ?)?<replies>(?:\[\d+\])? ?:").match(subject))


def is_forward(subject: str) -> bool:
    return bool(cue(r"(?:\[[^\]]{1,40}\] ?)?<forwards> ?:").match(subject))
