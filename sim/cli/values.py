"""Reading well-formed values without typer, whose checks load pydantic and so slow every start."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args, get_type_hints

_PLAIN_TYPES = (str, int, float, Path)


def read_quickly(command: Any, context: Any) -> None:
    """Prepare a command's parameters, `--help` included, before they are first parsed."""
    params = [each for each in command.get_params(context) if "process_value" not in vars(each)]
    hints = get_type_hints(command.callback) if params and command.callback else {}
    for param in params:
        hint = hints.get(param.name)
        plain = next((each for each in (hint, *get_args(hint)) if each in _PLAIN_TYPES), str)
        param.process_value = _reader(param, plain)


def _reader(param: Any, plain: Callable[[str], object]) -> Callable[[Any, Any], object]:
    """What is missing, wrong or has a callback goes on to typer, which words any refusal."""
    thorough = param.process_value

    def read(context: Any, value: Any) -> object:
        if value is None and not param.required:
            return None
        if param.callback is None:
            if isinstance(value, str):
                with suppress(ValueError):
                    return plain(value)
            elif isinstance(value, list | tuple) and value:
                return value
        return thorough(context, value)

    return read
