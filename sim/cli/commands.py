"""What every command has: plain help by topic with examples, synonyms of flags, and completion."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from typer import Typer
from typer.core import TyperCommand, TyperGroup

from sim.cli.completion import complete

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SYNONYMS = (
    ("--all-plays", "--full"),
    ("--card", "--cards"),
    ("--enemy", "--enemies"),
    ("--hero", "--heroes"),
    ("--mage", "--mages"),
    ("--nemesis", "--nemeses"),
    ("--skill", "--skills"),
    ("--unit", "--units"),
    ("--variant", "--variants"),
)
_EXAMPLE = re.compile(r"^Try: (.*)\n?", re.MULTILINE)
_WIDEST_FLAG = 22


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.help, self.examples = _split_help(self.help)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_examples(formatter, self.examples)
        with formatter.section("Commands"):
            summaries = {name: each.help or "" for name, each in self.commands.items()}
            formatter.write_dl([(name, text.split("\n")[0]) for name, text in summaries.items()])
        if self.params:
            with formatter.section("Options"):
                formatter.write_dl([each.get_help_record(ctx) for each in self.params])


class Command(TyperCommand):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.help, self.examples = _split_help(self.help)
        taken = {name for param in self.params for name in param.opts}
        for param in self.params:
            synonyms = next((names for names in _SYNONYMS if param.opts[0] in names), ())
            param.opts = [*param.opts, *(name for name in synonyms if name not in taken)]
            # The public hook does not say which flag is being completed.
            param._custom_shell_complete = complete

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_examples(formatter, self.examples)
        topics = defaultdict(list)
        for param in self.params:
            topic, label = _heading(param)
            topics[topic].append((label, getattr(param, "help", None) or ""))
        for topic, rows in topics.items():
            with formatter.section(topic):
                formatter.write_dl(rows, col_max=_WIDEST_FLAG)


def _heading(param: Any) -> tuple[str, str]:
    """A parameter's topic, and how it is typed."""
    value = param.metavar or param.name.upper()
    if param.param_type_name == "argument":
        return "Arguments", value
    label = param.opts[0] if param.is_flag else f"{param.opts[0]} {value}"
    return param.rich_help_panel or "Options", label


def _split_help(docstring: str | None) -> tuple[str, list[str]]:
    """The description, and the examples: the lines that start with `Try:`."""
    text = inspect.cleandoc(docstring or "")
    return _EXAMPLE.sub("", text).strip(), _EXAMPLE.findall(text)


def _write_examples(formatter: Any, examples: list[str]) -> None:
    """They are never wrapped, so that they can be pasted."""
    if examples:
        with formatter.section("Examples"):
            formatter.write("".join(f"  {example}\n" for example in examples))


class App(Typer):
    """Help is plain text: rich takes longer to load than all the rest of `--help`."""

    def __init__(self, cls: type[Group] = Group, **settings: Any) -> None:
        super().__init__(cls=cls, no_args_is_help=True, rich_markup_mode=None, **settings)

    def command(self, name: str | None = None, **settings: Any) -> Callable[[_Function], _Function]:
        return super().command(name, cls=Command, **settings)
