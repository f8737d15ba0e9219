"""Which of an environment's wrappers leave its table P true."""

from collections.abc import Iterator
from typing import Any

from tutor.errors import TutorError

# Gymnasium's classes whose `step` passes the action, the reward and the ending through unchanged.
_HARMLESS = frozenset(
    {
        "Wrapper",
        "ObservationWrapper",
        "FrameStackObservation",
        "TimeAwareObservation",
        "TimeLimit",
        "Autoreset",
        "OrderEnforcing",
        "PassiveEnvChecker",
        "RecordEpisodeStatistics",
        "RecordVideo",
        "RenderCollection",
        "HumanRendering",
    }
)


def tabular_core(env: Any) -> Any:
    """The environment inside its wrappers, if its table tells the whole truth about it."""
    core = getattr(env, "unwrapped", env)
    if not hasattr(core, "P"):
        raise TutorError(f"{type(core).__name__} has no table P of its transitions, such as FrozenLake has.")
    if getattr(core, "fickle_passenger", False):
        raise TutorError("A fickle passenger is not in the environment's table P. Make it without one.")
    for wrapper in _wrappers(env):
        if not _is_harmless(wrapper):
            raise TutorError(
                f"The wrapper {type(wrapper).__name__} has a step of its own, so it may change rewards, "
                "actions or endings, unknown to the table P. Pass env.unwrapped to do without it."
            )
    return core


def time_limit(env: Any) -> int | None:
    """The steps after which an episode is cut off."""
    # An environment that was not made from the registry has no spec to give this.
    limits = (vars(wrapper).get("_max_episode_steps") for wrapper in _wrappers(env))
    return min(filter(None, limits), default=None)


def _wrappers(env: Any) -> Iterator[Any]:
    core = getattr(env, "unwrapped", env)
    while env is not core:
        yield env
        env = getattr(env, "env", core)


def _is_harmless(wrapper: Any) -> bool:
    if "step" in vars(wrapper):
        return False
    owner = next((kind for kind in type(wrapper).__mro__ if "step" in vars(kind)), None)
    return owner is None or (owner.__module__.startswith("gymnasium.") and owner.__name__ in _HARMLESS)
