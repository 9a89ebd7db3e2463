"""A server's finished matches, each of which opens as a replay."""

from nopclient.i18n import _
from nopclient.model.archive import HistoryModel
from nopclient.plain import reports
from nopclient.plain.console import Console
from nopcore.record import Record


async def choose_record(console: Console, history: HistoryModel) -> Record | None:
    """The record of the match that the player picks, or None if they go back."""
    history.ask(mine=True)
    while True:
        await console.wait_until(lambda: not history.asking)
        console.say(history.note())
        choices: list[tuple[str, int | str]] = [
            (reports.past_match(past), past.match) for past in history.matches
        ]
        if history.more:
            choices.append((_("Older matches…"), "older"))
        choices.append((history.title(not history.mine), "other"))
        match await console.choose_or_back(history.title(history.mine), choices):
            case None:
                return None
            case "older":
                history.ask(history.mine, older=True)
            case "other":
                history.ask(not history.mine)
            case int(number):
                fetched: list[Record] = []
                history.fetch(number, fetched.append)
                await console.wait_until(lambda: not history.asking)
                if fetched:
                    return fetched[0]
