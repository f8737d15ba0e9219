"""The structure of a whole curriculum: its critical path, and the metrics of Curricular Analytics.

The metrics are on the graph with an edge from each stated requisite to its course:

    blocking     how many courses can be reached from the course
    delay        the number of courses on the longest path through it
    centrality   the total length of the paths from a source to a sink that pass through it
    complexity   blocking plus delay, times 2/3 on quarters
"""

from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter

from tutor.degree.curriculum import Course, Curriculum, reached
from tutor.degree.usual_path import usual_path

Graph = Mapping[str, list[str]]


@dataclass(frozen=True)
class Metrics:
    course: Course
    blocking: int
    delay: int
    centrality: int
    complexity: float


def requisite_graph(curriculum: Curriculum) -> dict[str, list[str]]:
    """The stated requisites of each row. Each option of a choice is one, unless it would close a cycle."""
    courses = {name: course for name, course in sorted(curriculum.courses.items()) if not course.split_off}
    graph: dict[str, list[str]] = {name: [] for name in courses}
    prerequisites = [(name, x.course) for name, course in courses.items() for x in course.needs.leaves()]
    corequisites = [(name, x) for name, course in courses.items() for x, _ in course.stated_corequisites]
    for name, earlier in dict.fromkeys([*prerequisites, *corequisites]):
        if earlier in graph and name not in reached([earlier], graph.__getitem__):
            graph[name].append(earlier)
    return graph


def reversed_graph(graph: Graph) -> dict[str, list[str]]:
    later: dict[str, list[str]] = {name: [] for name in graph}
    for name, requisites in graph.items():
        for earlier in requisites:
            later[earlier].append(name)
    return later


def _paths_to(graph: Graph) -> dict[str, tuple[int, int, int]]:
    """Of the paths from a source to each course: how many, their total length, and the longest."""
    found: dict[str, tuple[int, int, int]] = {}
    for name in TopologicalSorter(graph).static_order():
        counts, lengths, longest = zip(
            *(found[each] for each in graph[name]) if graph[name] else [(1, 0, 0)], strict=True
        )
        found[name] = sum(counts), sum(lengths) + sum(counts), max(longest) + 1
    return found


def metrics(curriculum: Curriculum) -> list[Metrics]:
    """The most complex course first."""
    graph = requisite_graph(curriculum)
    later = reversed_graph(graph)
    to, onward = _paths_to(graph), _paths_to(later)
    is_on_quarters = len(set(curriculum.seasons) - {"summer"}) == 3
    found = []
    for name in graph:
        (ways_in, length_in, longest_in), (ways_out, length_out, longest_out) = to[name], onward[name]
        blocking, delay = len(reached([name], later.__getitem__)) - 1, longest_in + longest_out - 1
        through = length_in * ways_out + length_out * ways_in - ways_in * ways_out
        complexity = round((blocking + delay) * 2 / 3, 1) if is_on_quarters else blocking + delay
        centrality = through if graph[name] and later[name] else 0
        found.append(Metrics(curriculum.courses[name], blocking, delay, centrality, complexity))
    return sorted(found, key=lambda each: -each.complexity)


def critical_path(curriculum: Curriculum, through: str = "") -> list[Course]:
    """The chain of courses, each waiting for the one before, that takes the most terms.

    It is among the courses of the usual way through the degree, and any that `through` needs.
    """
    courses = curriculum.courses
    path = usual_path(courses, curriculum.requirements)
    among = reached(
        [*path.courses, *filter(None, [through])], lambda name: (x.course for x in path.routes[name])
    )

    def length(chain: list[str]) -> int:
        return terms_taken([courses[name] for name in chain])

    def extended(longest: dict[str, list[str]]) -> dict[str, list[str]]:
        """The longest chain to each course that these chains lead to."""
        known = None
        while known != longest:
            known = dict(longest)
            for name in sorted(among):
                chains = (longest[x.course] for x in path.routes[name] if x.course in longest)
                ways = ([*chain, name] for chain in chains if name not in chain)
                if best := max([longest.get(name, []), *ways], key=length):
                    longest[name] = best
        return longest

    found = extended({name: [name] for name in sorted(among)})
    found = extended({through: found[through]}) if through else found
    return [courses[name] for name in max(found.values(), key=length, default=[])]


def terms_taken(chain: list[Course]) -> int:
    """A course may share a term with its corequisite."""
    return sum(
        course.span - (at > 0 and chain[at - 1].name not in course.before) for at, course in enumerate(chain)
    )
