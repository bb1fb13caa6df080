"""The options that several commands share."""

from collections.abc import Callable, Sequence

Command = Callable[..., None]


def with_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    """Its help lists them in this order."""
    for option in reversed(options):
        command = option(command)
    return command
