"""A group of commands of which only the chosen one is built, so that listing them imports none."""

from abc import abstractmethod
from typing import Any

from typer.core import TyperCommand, TyperGroup

from splitviz.base.plain import inert

Command = TyperCommand | TyperGroup


# The `ctx` of typer's own methods has a class that typer does not export, hence `Any`.
class Menu(TyperGroup):
    @abstractmethod
    def names(self) -> list[str]:
        """The choices to offer the shell."""

    @abstractmethod
    def about(self, name: str) -> str:
        """A line on one of them."""

    @abstractmethod
    def screen(self) -> str:
        """Its help."""

    @abstractmethod
    def own_flags(self, words: list[str]) -> list[str]:
        """What the words ask of the menu itself, such as `--help`. Nothing, if the first is a choice."""

    @abstractmethod
    def build(self, name: str, completing: bool) -> Command:
        """The chosen command. Raises `InputError` if there is none of that name."""

    def list_commands(self, ctx: Any) -> list[str]:
        return self.names()

    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand:
        """A stand-in, with just enough to be offered."""
        return TyperCommand(cmd_name, help=self.about(cmd_name))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write(self.screen())

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            args = self.own_flags(args) or ["--", *args]  # a choice may start with a dash
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str, Command, list[str]]:
        name, *rest = args
        return inert(name), self.build(name, ctx.resilient_parsing), rest
