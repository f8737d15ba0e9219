import pytest

from tests.language.understanding.listening import RECOMMENDED, listening_in


@pytest.fixture
def listening():
    return listening_in


@pytest.fixture(params=RECOMMENDED)
def anywhere(request):
    return listening_in(request.param)
