"""The few sentences that the door says itself. The client's catalogue is out of its reach."""

from enum import Enum

from nopcore.text import fill


class DoorMessage(Enum):
    """A sentence that the door says to a guest, in English and in Italian."""

    PASSWORD = ("Password of this NOP server: ", "Password di questo server NOP: ")
    WRONG_PASSWORD = (
        "That is not the password. Ask the host for it.",
        "La password non è questa. Chiedila a chi ospita il server.",
    )
    WRONG_CODE = (
        "No guest has that code. Check it, or leave it out to start anew.",
        "Nessun ospite ha questo codice. Controllalo, oppure omettilo per ricominciare.",
    )
    IS_THAT_YOU = (
        "A guest called {name} has been here before. Is that you?",
        "Qui è già passato qualcuno di nome {name}. Sei tu?",
    )
    OLD_CODE = (
        "If so, type your code. If not, just press Enter: ",
        "Se sì, scrivi il tuo codice. Se no, premi solo Invio: ",
    )
    WHERE_CODE = (
        "A code has 8 or 9 letters and digits. Yours was shown when you came and left.",
        "Un codice ha 8 o 9 lettere e cifre. Hai visto il tuo all'arrivo e all'uscita.",
    )
    ADD_CODE = (
        "If so, connect again with your code after your name: {name}+CODE",
        "Se sì, ricollegati con il tuo codice dopo il nome: {name}+CODICE",
    )
    BARRED = (
        "Too many wrong guesses. Try again in {seconds} s.",
        "Troppi tentativi sbagliati. Riprova tra {seconds} s.",
    )
    FULL = (
        "There is no room for another guest. Try again later, or use nopclient.",
        "Non c'è posto per un altro ospite. Riprova più tardi, oppure usa nopclient.",
    )
    SLOW = ("Logging in took too long. Try again.", "L'accesso ha richiesto troppo tempo. Riprova.")
    IDLE = (
        "You pressed no key for a long time. Connect again to go on.",
        "Non premi un tasto da molto tempo. Ricollegati per continuare.",
    )
    STALLED = (
        "Your terminal stopped reading. Connect again to go on.",
        "Il tuo terminale ha smesso di leggere. Ricollegati per continuare.",
    )
    REPLACED = (
        "You came in from another terminal, and play goes on there.\n"
        "To join as a second player, give ssh: -o PubkeyAuthentication=no",
        "Hai aperto un altro terminale, e il gioco continua lì.\n"
        "Per entrare come secondo giocatore, passa a ssh: -o PubkeyAuthentication=no",
    )
    STOPPED = (
        "The server has stopped. Your seat in a match is kept for when it is back.",
        "Il server si è fermato. Il tuo posto in partita ti aspetta al suo ritorno.",
    )
    BROKEN = (
        "The game could not run for you. Try again, or tell the host.",
        "Il gioco non è partito o si è interrotto. Riprova, oppure avvisa chi ospita il server.",
    )
    CODE = (
        "Your code is {code}. This brings your seat back:\n  {command}",
        "Il tuo codice è {code}. Riprendi il posto così:\n  {command}",
    )

    def word(self, language: str, **values: object) -> str:
        english, italian = self.value
        return fill(italian if language == "it" else english, values)


class TurnedAway(Exception):
    """The end of a guest's session, with the message that says why."""

    def __init__(self, message: DoorMessage, **values: object) -> None:
        self.message, self._values = message, values

    def word(self, language: str) -> str:
        return self.message.word(language, **self._values)
