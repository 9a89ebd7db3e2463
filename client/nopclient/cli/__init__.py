"""The `nopclient` command."""

from typing import Any

import click

from nopclient.cli import connect, offline, solo
from nopclient.cli.flags import language_flag, open_profile
from nopclient.cli.launch import show_start_screen
from nopclient.i18n import word_error, word_fault
from nopcore import __version__
from nopcore.errors import NopError


class _ClientCommands(click.Group):
    """The command group, which turns an error into one sentence and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NopError as error:
            # A guest is shown nothing of standard error.
            click.echo(word_error(error), err=not ctx.meta.get("guest"))
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            click.echo(word_fault(error), err=True)
            ctx.exit(1)


@click.group(
    cls=_ClientCommands,
    commands=[
        connect.connect,
        connect.discover,
        solo.solo,
        offline.tutorial,
        offline.daily,
        offline.replay,
        offline.your_record,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="nopclient %(version)s")
@language_flag
@click.pass_context
def main(ctx: click.Context, lang: str | None) -> None:
    """Play NOP and Vaticano. With no command, this opens the start screen.

    \b
    nopclient tutorial              learn a game in five minutes
    nopclient solo --game vaticano  play against a bot
    nopclient daily                 play today's deal
    nopclient connect attic         join the server on the machine "attic"
    """
    if ctx.invoked_subcommand is None:
        show_start_screen(open_profile(lang))
