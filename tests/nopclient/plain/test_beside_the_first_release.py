"""A real client of version 1.0.0 beside pauses and handovers."""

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
