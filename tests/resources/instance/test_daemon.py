import os

import pytest

from pragsum.errors import UsageError
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.instance.daemon import as_daemon, daemon_state, forget_dead_daemon


def test_a_daemon_is_dead_if_it_falls_silent_or_ends_unasked(tmp_path):
    prepare_home(home := Home(tmp_path))
    assert daemon_state(home) == "not started"
    with as_daemon(home) as still_alive:
        os.utime(home.state / "daemon.alive", (0, 0))
        forget_dead_daemon(home)
        assert daemon_state(home) == "dead"
        still_alive()
        assert daemon_state(home) == "running"
        with pytest.raises(UsageError, match="already running"), as_daemon(home):
            pass
    assert daemon_state(home) == "not started"

    with pytest.raises(MemoryError), as_daemon(home):
        raise MemoryError
    assert daemon_state(home) == "dead"
    forget_dead_daemon(home)
    assert daemon_state(home) == "not started"
