"""What a host does to a table from another device."""


def host_move(table, kind, **fields):
    return table.client.post(f"{table.path}/moves", {"type": kind, **fields}, table.host_token)


def remove(table, *players):
    for player in players:
        table.client.send("DELETE", f"{table.path}/players/{player}", token=table.host_token)
