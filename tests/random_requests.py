"""Requests of any kind, filled at random from the types of their fields."""

from msgspec import NODEFAULT, inspect

from tutor.language.request.names import title_of, topics
from tutor.language.request.parts import Fact
from tutor.model.parameters import Parameter, parameters

_TEXTS = ["plan B", "MKT 300", "security", "it’s “odd”, and \\ so?", "discount"]


def random_struct(rng, kind, domain, density=0.3):
    """Each optional field is filled with the chance `density`."""
    if kind is Parameter:
        return rng.choice(parameters(domain)).parameter
    if kind is Fact:
        variable = rng.choice(domain.variables)
        bound = rng.choice(["", "", "", "below", "at_least"])
        return Fact(variable.name, rng.choice(variable.values), rng.random() < 0.2, bound)
    fields = [f for f in inspect.type_info(kind).fields if f.default is NODEFAULT or rng.random() < density]
    values = {field.name: _value(rng, field.type, domain, density) for field in fields}
    return kind(**{name: value for name, value in values.items() if value is not None})


def _value(rng, info, domain, density):
    if isinstance(info, inspect.VarTupleType):
        items = (_value(rng, info.item_type, domain, density) for _ in range(rng.choice([1, 1, 2])))
        return tuple(dict.fromkeys(items))
    names = _names(title_of(info), domain)
    if names is not None:
        return rng.choice(names) if names else None
    match info:
        case inspect.Metadata():
            return _value(rng, info.type, domain, density)
        case inspect.UnionType():
            kinds = [each for each in info.types if not isinstance(each, inspect.NoneType)]
            return _value(rng, rng.choice(kinds), domain, density)
        case inspect.StructType():
            return random_struct(rng, info.cls, domain, density)
        case inspect.LiteralType():
            return rng.choice(info.values)
        case inspect.BoolType():
            return rng.random() < 0.7
        case inspect.IntType():
            return 2029 if (info.ge or 0) > 1000 else rng.randint(max(info.ge or 0, -2), min(info.le or 6, 6))
        case inspect.FloatType():
            return rng.choice([0.1, 0.5, 1.0] if info.le == 1 else [0.5, 2.0, 12.0, 15.0])
    return rng.choice(_TEXTS)


def _names(title, domain):
    curriculum = getattr(domain.extension, "curriculum", None)
    courses = curriculum.courses.values() if curriculum else ()
    return {
        "action": lambda: list(domain.action_at),
        "variable": lambda: [variable.name for variable in domain.variables],
        "situation": lambda: list(domain.situations),
        "topic": lambda: topics(domain),
        "grade": lambda: ["A", "B+", "C-", "F"],
        "requirement": lambda: [each.label for each in curriculum.requirements],
        "subject": lambda: [course.subject for course in courses if course.subject],
        "area": lambda: [course.area for course in courses if course.area],
    }.get(title, lambda: None)()
