"""Random home-made effects, drawn from the vocabulary's own types and often at their limits."""

import msgspec.inspect as types

from sim.mage_knight.effects import Effect

VOCABULARY = types.type_info(Effect).types
_POINTS = [kind for kind in VOCABULARY if kind.tag in ("attack", "block")]


def random_effects(rng, depth=0):
    return [_effect(rng, depth) for _ in range(rng.choice([1, 1, 2, 2, 3]))]


def _effect(rng, depth):
    kind = rng.choice(_POINTS if depth > 2 or rng.random() < 0.3 else VOCABULARY)
    given = [f for f in kind.fields if f.required or f.name == "amount" or rng.random() < 0.4]
    return {"do": kind.tag} | {f.name: _value(rng, f.type, depth) for f in given}


def _value(rng, kind, depth):
    match kind:
        case types.IntType():
            return rng.choice([kind.ge, kind.le, min(kind.le, 2), min(kind.le, 4)])
        case types.Metadata():
            return "forest"
        case types.VarTupleType(item_type=types.Metadata()):
            return rng.sample(["forest", "lake", "hills"], rng.randint(0, 2))
        case types.BoolType():
            return rng.random() < 0.5
        case types.LiteralType():
            return rng.choice(kind.values)
        case types.VarTupleType(item_type=types.LiteralType() as word):
            return rng.sample(word.values, rng.randint(0, 2))
        case types.VarTupleType():
            return random_effects(rng, depth + 1)
    return _value(rng, next(t for t in kind.types if not isinstance(t, types.NoneType)), depth)
