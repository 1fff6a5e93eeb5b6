"""Decks in which every text is unique, so that it can be searched for."""

from tests.contract.keys import bearer

FILES = {
    "affinity": "beginning,middle,end\n"
    + "".join(f"opening{n}x,linking{n}x,closing{n}x\n" for n in range(60)),
    "aficionado": "part1,part2,part3,solution,hint\n"
    + "".join(f"first{n}x,second{n}x,third{n}x,solution{n}x,nudge{n}x\n" for n in range(60)),
}


def upload(api, game, token=None):
    url = f"{api.addresses[0]}/api/v1/decks?game={game}"
    return api.http.post(url, content=FILES[game], headers=bearer(token)).raise_for_status().json()
