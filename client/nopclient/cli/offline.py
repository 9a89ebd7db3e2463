"""The commands that need no server: `tutorial`, `daily`, `replay` and `record`."""

import sys
from pathlib import Path

import click

from nopclient.cli.flags import FILE, GAME, given_name, language_flag, open_profile, plain_flag
from nopclient.cli.launch import is_plain, show_layer, teach
from nopclient.storage.records import read_record
from nopcore.games import GAMES


@click.command()
@click.argument("which", type=GAME, required=False, metavar="[GAME]")
@click.option("--game", type=GAME, help="The same as GAME.")
@language_flag
@plain_flag
def tutorial(which: str | None, game: str | None, lang: str | None, plain: bool) -> None:
    """Learn a game by playing a short match."""
    sys.exit(teach(open_profile(lang), which or game, plain))


@click.command()
@click.option("--game", type=GAME, help="Only this game's deal.")
@click.option("--name", help="Play under this name. Each name has a first try of its own.")
@language_flag
@plain_flag
def daily(game: str | None, name: str | None, lang: str | None, plain: bool) -> None:
    """Play today's deal, which is the same for everyone. Your first try counts."""
    from nopclient.model.daily.page import DailyPanel
    from nopclient.model.daily.tries import DailyTries

    profile, name = open_profile(lang), given_name(name)
    if name and not profile.settings.current.name:
        profile.settings.change(name=name)
    panel = DailyPanel(DailyTries(profile, name), [game] if game else list(GAMES))
    status = show_layer(profile, panel, plain)
    if not is_plain(plain):
        # Where it can be selected, as the app takes the mouse.
        for line in panel.lines_to_share():
            click.echo(line)
    sys.exit(status)


@click.command()
@click.argument("file", type=FILE)
@language_flag
@plain_flag
def replay(file: Path, lang: str | None, plain: bool) -> None:
    """Step through a saved match."""
    from nopclient.model.review.replay import ReplayModel
    from nopclient.model.table.timeline import Timeline

    profile = open_profile(lang)
    model = ReplayModel(Timeline(read_record(file)), profile.settings.current.name)
    sys.exit(show_layer(profile, model, plain))


@click.command("record")
@click.option("--name", help="Whose record. By default, that of the name in your settings.")
@language_flag
@plain_flag
def your_record(name: str | None, lang: str | None, plain: bool) -> None:
    """See your wins and streaks, and review your past matches."""
    from nopclient.model.your_record.own_matches import OwnMatches
    from nopclient.model.your_record.page import YourRecordPanel

    profile = open_profile(lang)
    panel = YourRecordPanel(OwnMatches(profile, given_name(name)))
    sys.exit(show_layer(profile, panel, plain))
