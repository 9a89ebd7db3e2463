"""Runs a user's callable in a process of its own, where it speaks the lines of `--json`.

Unlike other programs it plays one match after another. Each begins with a line that seeds `random`.
"""

import json
import os
import random
import sys

from nopcore.bots.own import PythonBot
from nopcore.errors import NopError
from noplab.players import load_bot, why_it_failed


def main(name: str) -> None:
    # What the bot prints, also from compiled code, must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    try:
        choose = load_bot(name)
        for line in map(json.loads, sys.stdin.buffer):
            if line["type"] == "begin":
                random.seed(line["seed"])
                bot = PythonBot(choose)
            elif line["type"] == "result":
                bot.finish(line)
            else:
                bot.note(line)
                if line["legal"]:
                    answer = json.dumps({"move": bot.choose(line)}, default=repr)
                    print(answer, file=answers, flush=True)
    except NopError as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(why_it_failed(error))


if __name__ == "__main__":
    main(sys.argv[1])
