def test_a_replica_that_is_killed_leaves_nobody_connected_through_it(launcher, connect):
    servers = [launcher.role("api", wait=False) for _ in range(2)]
    here, there = (connect(server.ready().url) for server in servers)
    # The survivor goes on renewing leases at the first table, and writes nothing for the second.
    split, stranded = (here.table("affinity", start=False) for _ in range(2))
    for table, player, replicas in (
        (split, "p1", [there]),
        (split, "p2", [here, there]),
        (split, "p3", [here]),
        (stranded, "p1", [there]),
    ):
        for replica in replicas:
            replica.stream(table.path, table.tokens[player])
    split_tv, stranded_tv = split.stream(room=True), stranded.stream(room=True)
    split_tv.wait_for_room(lambda room: room["connected"] == ["p1", "p2", "p3"])
    stranded_tv.wait_for_room(lambda room: room["connected"] == ["p1"])

    servers[1].kill()
    split_tv.wait_for_room(lambda room: room["connected"] == ["p2", "p3"])
    stranded_tv.wait_for_room(lambda room: room["connected"] == [])
    assert [table.room()["connected"] for table in (split, stranded)] == [["p2", "p3"], []]
    assert all({"p2", "p3"} <= set(room["connected"]) for room in split_tv.rooms)
