"""A pause and a handover in the plain mode."""

from tests.nopclient.plain.typist import QUESTION, play_out


def test_a_latecomer_takes_a_seat_and_the_table_pauses(server, typist):
    table = "connect", server.host, "--table", "T"
    anna = typist(*table, "--name", "Anna", "--bots", 1, "--option", "pace=30")
    anna.expect(QUESTION)
    cy = typist(*table, "--name", "Cy", "--watch")
    anna.expect("Cy is watching.")
    cy.answer("You could play in a bot's place. Type more", "more")
    cy.pick("Take over a seat", "Bot 1")
    anna.answer("Cy asks for the seat of Bot 1.", "more")
    anna.pick("Agree")
    anna.expect("Cy takes over from Bot 1.")
    cy.answer("Your turn.", "more")
    cy.pick("Ask for a pause")
    anna.answer("Cy asks for a pause.", "more")
    anna.pick("Agree")
    cy.answer("Paused, as Cy asked.", "more")
    cy.pick("Play on")
    anna.answer("Cy wants to play on.", "more")
    anna.pick("Ready")
    cy.expect("Play goes on.\n(.*\n)*Your turn.")


def test_a_program_agrees_to_a_pause_and_is_asked_again_for_a_move_that_crossed_it(
    server, typist, program
):
    table = "connect", server.host, "--table", "T", "--option", "target=3"
    anna, bot = typist(*table, "--name", "Anna"), program(*table, "--name", "Ro", answering=False)
    anna.answer(QUESTION, "more")
    bot.next("legal")
    anna.pick("Ask for a pause")
    anna.expect("Paused, as Anna asked.")
    bot.play_on()
    assert "paused" in bot.next("message")["message"]
    anna.type("more")
    anna.pick("Play on")
    play_out(anna)
    assert bot.finish()["winners"]
