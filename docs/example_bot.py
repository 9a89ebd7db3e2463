"""A NOP bot that builds whenever it can. Run it with: python example_bot.py HOST"""

import sys

from nopclient.bot import play

LIKING = {"open-project": 4, "add-component": 3, "choose-project": 2, "pass": 1}


def choose(turn):
    """Pick one item of turn["legal"]."""
    mine = turn["view"]["table"]["projects"][turn["seat"]]
    blocked = [project["card"]["id"] for project in mine if project["blocked"]]

    def worth(move):
        if move["type"] == "solve-problem" and move["project"] in blocked:
            return 5
        return LIKING.get(move["type"], 0)

    return max(turn["legal"], key=worth)


if __name__ == "__main__":
    winners = play(choose, sys.argv[1], name="Builder", bots=1, options={"pace": 0})
    print("Won by", " and ".join(winners))
