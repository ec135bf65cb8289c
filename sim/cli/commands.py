"""What every command has: plain help by topic with examples, synonyms of flags, and completion."""

import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from typer import Typer
from typer.core import TyperCommand, TyperGroup

from sim.api.synonyms import synonyms_of
from sim.cli.completion import complete
from sim.cli.values import read_quickly
from sim.core.errors import InputError
from sim.core.names import quoted

_Function = TypeVar("_Function", bound=Callable[..., Any])
_EXAMPLE = re.compile(r"^Try: (.*)\n?", re.MULTILINE)
_WIDEST_FLAG = 22


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.help, self.examples = _split_help(self.help)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        read_quickly(self, ctx)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_examples(formatter, self.examples)
        with formatter.section("Commands"):
            summaries = {name: each.help or "" for name, each in self.commands.items()}
            formatter.write_dl([(name, text.split("\n")[0]) for name, text in summaries.items()])
        if self.params:
            with formatter.section("Options"):
                formatter.write_dl([each.get_help_record(ctx) for each in self.params])


class HelpRow(NamedTuple):
    topic: str
    label: str
    text: str


class Command(TyperCommand):
    allow_extra_args = True  # They are refused below, in plainer words.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.help, self.examples = _split_help(self.help)
        self.no_args_is_help = any(param.required for param in self.params)
        taken = {name for param in self.params for name in param.opts}
        for param in self.params:
            param.opts = [*param.opts, *synonyms_of(param.opts[0], taken)]
            # The public hook does not say which flag is being completed.
            param._custom_shell_complete = complete

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        read_quickly(self, ctx)
        return super().parse_args(ctx, _with_lists_whole(args))

    def invoke(self, ctx: Any) -> Any:
        if ctx.args:
            raise InputError(
                f"{quoted(ctx.args[0])} belongs to no flag. Separate names with commas, and quote "
                f"whatever has spaces. For example:\n  {self.examples[0]}"
            )
        return super().invoke(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*map(_usage, filter(_is_argument, self.params)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        examples, rows = self.help_parts(ctx)
        _write_examples(formatter, examples)
        for topic in dict.fromkeys(row.topic for row in rows):
            with formatter.section(topic):
                own = [(row.label, row.text) for row in rows if row.topic == topic]
                formatter.write_dl(own, col_max=_WIDEST_FLAG)

    def help_parts(self, ctx: Any) -> tuple[list[str], list[HelpRow]]:
        """The examples, and a row for each argument and flag."""
        return self.examples, list(map(_help_row, self.params))


def _with_lists_whole(words: list[str]) -> list[str]:
    """The shell splits `rage, march` at its space, and the comma shows that it is one list."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1].endswith(",") and not word.startswith("-"):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _is_argument(param: Any) -> bool:
    return bool(param.param_type_name == "argument")


def _value(param: Any) -> str:
    return str(param.metavar or param.name.upper())


def _usage(argument: Any) -> str:
    word = _value(argument) + "..." * (argument.nargs == -1)
    return word if argument.required else f"[{word}]"


def _help_row(param: Any) -> HelpRow:
    if _is_argument(param):
        return HelpRow("Arguments", _value(param), param.help)
    label = param.opts[0] if param.is_flag else f"{param.opts[0]} {_value(param)}"
    return HelpRow(param.rich_help_panel or "Options", label, param.help)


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
        return super().command(name, **{"cls": Command, **settings})
