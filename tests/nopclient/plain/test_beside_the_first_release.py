"""A real client of version 1.0.0 beside pauses, handovers and tournaments."""

from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import Ban, RenamePlayer
from nopserver.admin.client import AdminClient
from tests.first_release_client import first_release_client
from tests.nopclient.plain.typist import QUESTION, play_out


def test_it_votes_in_chat_waits_out_a_pause_and_finds_the_deal_fair(server, typist, tmp_path):
    table = "connect", server.host, "--table", "T"
    setup = "--bots", 1, "--option", "pace=30", "--option", "target=3"
    old = typist(*table, "--name", "Old", *setup, **first_release_client(tmp_path / "1.0.0"))
    old.expect(QUESTION)
    cy = typist(*table, "--name", "Cy", "--watch")
    cy.answer("You could play in a bot's place.", "more")
    cy.pick("Take over a seat", "Bot 1")
    old.answer("Cy asks for the seat of Bot 1.*Say yes or no", "say yes")
    old.expect("Cy has taken over seat 2. Upgrade")
    cy.answer("Your turn.", "more")
    cy.pick("Finish another day")
    old.answer("Cy asks to adjourn", "say yes")
    old.expect("The match is adjourned. To go on, a player says play")
    server.kill()
    server.start()
    cy.expect("The connection is back.")
    old.answer("The match is adjourned. To go on, a player says play", "say play")
    cy.answer("Old wants to play on.", "more")
    cy.pick("Agree")
    old.answer("Play goes on.", "")
    play_out(old, cy)
    old.expect("Fair deal")
    cy.expect("The shuffle was checked")


def test_it_is_called_to_a_tournaments_table_and_told_of_a_ban(server, typist, tmp_path):
    host, first_release = AdminClient(server.data), first_release_client(tmp_path / "1.0.0")
    old = typist("connect", server.host, "--name", "Old", **first_release)
    old.expect(QUESTION)
    host.do(asks.CreateTournament("Cup", "vaticano", "knockout", options={"clock": "0"}))
    host.do(asks.SetEntrant("Cup", "Old", True))
    host.do(RenamePlayer("Old", "Elder"))
    server.wait_for_log("Elder connected")
    new = typist("connect", server.host, "--name", "New", "--tournament", "Cup")
    server.wait_for_log("New entered")
    host.do(asks.StartTournament("Cup"))
    old.expect("Your table in Cup is ready: join 'Cup 1.1'")
    old.kill()
    old = typist("connect", server.host, "--name", "Old", "--table", "Cup 1.1", **first_release)
    play_out(old, new)
    old.expect("Fair deal")
    assert host.ask(asks.AskTournaments("Cup"), asks.TournamentReport).listing.winner
    host.do(Ban("Elder"))
    old.expect("An admin has banned you from this server.")
