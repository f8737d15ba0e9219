import pytest

from tutor.planning.exact import elimination, solution_cache


@pytest.fixture
def force_factored(monkeypatch):
    """Call it, and planners made afterwards use the factored operator however small the domain is."""

    def force():
        monkeypatch.setattr(elimination, "_LEAST_BRANCHING", 0)
        monkeypatch.setattr(solution_cache.SolutionCache, "is_factored", True)

    return force


@pytest.fixture(params=["sparse", "factored"])
def either_operator(request, force_factored):
    if request.param == "factored":
        force_factored()
