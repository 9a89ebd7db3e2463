"""One example of every request that needs a role, found in the registry."""

import msgspec
from msgspec import inspect

from nopserver.moderation.roles import Role

OPEN_TO_ALL = (Role.ANYONE, Role.PLAYER)


def guarded_requests(registry, roles=(Role.ADMIN, Role.HOST), name="Bo"):
    kinds = [kind for kind, handling in registry.items() if handling.role in roles]
    assert kinds
    return [_example(inspect.type_info(kind), name) for kind in kinds]


def as_fields(request):
    fields = msgspec.to_builtins(request)
    return fields.pop("type"), fields


def _example(kind, name):
    match kind:
        case inspect.StructType():
            needed = [field for field in kind.fields if field.required]
            return kind.cls(**{field.name: _example(field.type, name) for field in needed})
        case inspect.UnionType():
            return _example(kind.types[0], name)
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.EnumType():
            return next(iter(kind.cls))
        case inspect.VarTupleType() | inspect.ListType():
            return ()
    simple = {inspect.StrType: name, inspect.IntType: 1, inspect.FloatType: 1.0}
    return {**simple, inspect.BoolType: True, inspect.DictType: {}, inspect.AnyType: 1}[type(kind)]
