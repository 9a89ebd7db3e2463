"""The `nopadmin` command. A module adds a subcommand by a line at the end of this one.

A subcommand takes the `AdminClient` with `click.pass_obj`, and fails by raising `NopError`.
"""

import io
import sys
from pathlib import Path
from typing import Any

import click

from nopcore import __version__
from nopcore.errors import NopError
from nopcore.text import clean
from nopserver.admin import player_commands, server_commands, tournament_commands
from nopserver.admin.client import AdminClient
from nopserver.store.folder import data_folder


class _AdminCommands(click.Group):
    """A command group that reports any failure in one line, with no usage and no traceback."""

    def main(self, *args: Any, **how: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            # On Windows click would expand `*`, `~` and `%NAME%` in a name or an announcement.
            how |= {"standalone_mode": False, "windows_expand_args": False}
            sys.exit(super().main(*args, **how))
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            sys.exit(error.exit_code)
        except click.ClickException as error:
            click.echo(clean(error.format_message()), err=True)
            sys.exit(error.exit_code)
        except NopError as error:
            click.echo(clean(str(error)), err=True)
            sys.exit(1)
        except click.Abort:
            sys.exit(130)


@click.group(cls=_AdminCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="nopadmin %(version)s")
@click.option(
    "--data",
    type=click.Path(readable=False, path_type=Path),
    metavar="DIR",
    help="The server's data folder, if it was started with --data.",
)
@click.pass_context
def main(context: click.Context, data: Path | None) -> None:
    """Look after a running nopserver, from the machine and the account that run it.

    \b
    nopadmin who
    nopadmin kick Bo
    nopadmin announce "Pizza is here"
    nopadmin backup ~/nop-backup
    """
    context.obj = AdminClient(data_folder(data))


for command in (*player_commands.COMMANDS, *server_commands.COMMANDS):
    main.add_command(command)
main.add_command(tournament_commands.tournament)
