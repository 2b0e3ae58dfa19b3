"""`--help`, and what is said of wrong usage, in the system's language. Typer's own pages are only in English.

A command's docstring, and the `help` and `metavar` of its parameters, are templates like any other.
"""

from difflib import get_close_matches
from typing import TypeAlias

from pydantic import ValidationError
from typer._click import Command, Context, HelpFormatter
from typer._click.exceptions import BadOptionUsage, BadParameter, MissingParameter, NoSuchOption, UsageError
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from hulldown_app.cli.terminal import words
from hulldown_core.text import Message, UserError, msg

_Parameter: TypeAlias = TyperArgument | TyperOption


class TranslatedCommand(TyperCommand):
    """One of the commands."""

    allow_extra_args = True  # to refuse them in our own words

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        _write_help(self, ctx, formatter, [_name(given) for given in _parameters(self) if _is_argument(given)])

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, args)
        except UsageError as error:
            raise _wrong_usage(ctx, _cause(error, self)) from None
        if extra:
            raise _wrong_usage(ctx, msg("“{text}” is one argument too many", text=extra[0]))
        return extra


class TranslatedGroup(TyperGroup):
    """`hulldown` itself."""

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        _write_help(self, ctx, formatter, [words(msg("COMMAND"))])
        with formatter.section(words(msg("Commands"))):
            formatter.write_dl([(name, _translated(command.help)) for name, command in self.commands.items()])

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        if args and not args[0].startswith("-") and args[0] not in self.commands:
            unknown = msg("there is no command “{name}”", name=args[0])
            raise _wrong_usage(ctx, unknown, get_close_matches(args[0], self.commands))
        try:
            return super().parse_args(ctx, args)
        except UsageError as error:
            raise _wrong_usage(ctx, _cause(error, self)) from None


def help_templates(command: Command) -> list[str]:
    """All that it and its commands give to be translated."""
    texts = [command.help]
    for parameter in _parameters(command):
        texts += [parameter.help, parameter.metavar]
    if isinstance(command, TyperGroup):
        for each in command.commands.values():
            texts += help_templates(each)
    return [text for text in texts if text]


def _translated(template: str | None) -> str:
    return words(Message(template or "", {}))


def _parameters(command: Command) -> list[_Parameter]:
    return [parameter for parameter in command.params if isinstance(parameter, TyperArgument | TyperOption)]


def _is_argument(parameter: _Parameter) -> bool:
    return isinstance(parameter, TyperArgument)


def _name(parameter: _Parameter) -> str:
    if _is_argument(parameter):
        return _translated(parameter.metavar)
    return ", ".join([*parameter.opts, *parameter.secondary_opts])


def _write_help(command: Command, ctx: Context, formatter: HelpFormatter, arguments: list[str]) -> None:
    formatter.write_usage(ctx.command_path, " ".join([words(msg("[OPTIONS]")), *arguments]), words(msg("Usage: ")))
    formatter.write_paragraph()
    formatter.write_text(_translated(command.help))
    if rows := [_row(parameter) for parameter in _parameters(command) if _is_argument(parameter)]:
        with formatter.section(words(msg("Arguments"))):
            formatter.write_dl(rows)
    rows = [_row(parameter) for parameter in _parameters(command) if not _is_argument(parameter)]
    with formatter.section(words(msg("Options"))):
        formatter.write_dl([*rows, (", ".join(ctx.help_option_names), words(msg("Show this help.")))], col_max=24)


def _row(parameter: _Parameter) -> tuple[str, str]:
    name, text = _name(parameter), _translated(parameter.help)
    if isinstance(parameter, TyperArgument) or parameter.is_flag:
        return name, text
    value = _translated(parameter.metavar) or "|".join(parameter.type_descriptor.choices or ["N"])
    if parameter.required:
        text = words(msg("{help} Required.", help=text))
    elif parameter.default is not None:
        text = words(msg("{help} By default, {value}.", help=text, value=str(parameter.default)))
    return f"{name} {value}", text


def _wrong_usage(ctx: Context, cause: Message, alike: list[str] | None = None) -> UserError:
    advice = msg("Did you mean {names:or}?", names=alike) if alike else None
    advice = advice or msg("See “{command} --help”.", command=ctx.command_path)
    return UserError(msg("{cause}. {advice}", cause=cause, advice=advice))


def _cause(error: UsageError, command: Command) -> Message:
    match error:
        case MissingParameter(param=TyperArgument() | TyperOption() as parameter):
            return msg("{name} is missing", name=_name(parameter).rstrip("."))
        case BadParameter(param=TyperOption() as option, __cause__=ValidationError() as refusal):
            given = str(refusal.errors()[0]["input"])
            return msg("{name} {demand}, and not “{given}”", name=_name(option), demand=_demand(option), given=given)
        case NoSuchOption(option_name=name):
            return msg("there is no option {name}", name=name)
        case BadOptionUsage(option_name=name):
            flags = [given for given in _parameters(command) if isinstance(given, TyperOption) and given.is_flag]
            if any(name in flag.opts + flag.secondary_opts for flag in flags):
                return msg("{name} takes no value", name=name)
            return msg("{name} needs a value", name=name)
        case _:
            return msg("{cause}", cause=error.format_message().rstrip("."))


def _demand(option: TyperOption) -> Message:
    """Only choices and numbers can be refused."""
    kind = option.type_descriptor
    if kind.choices:
        return msg("must be {options:or}", options=kind.choices)
    if kind.annotation is float:
        return msg("must be a number")
    if option.min is None:
        return msg("must be a whole number")
    if option.max is None:
        return msg("must be a whole number, {least} or more", least=option.min)
    return msg("must be a whole number from {least} to {most}", least=option.min, most=option.max)
