from threading import Event

import pytest

from tutor import progress
from tutor.errors import CancelledError


def test_a_long_call_gives_its_result_or_its_error():
    assert progress.waiting_for(lambda: 6 * 7, "solving") == 42
    with pytest.raises(ZeroDivisionError):
        progress.waiting_for(lambda: 1 / 0, "solving")


def test_a_long_call_can_be_cancelled_before_it_returns():
    def cancel(*_):
        raise CancelledError

    release = Event()
    try:
        with progress.watching(cancel), pytest.raises(CancelledError):
            progress.waiting_for(release.wait, "solving")
        assert progress.under_way
    finally:
        release.set()
