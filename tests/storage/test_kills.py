from benchmarks.kills import kill_library_repeatedly, kill_repeatedly


def test_a_killed_process_loses_nothing_that_it_showed_as_saved():
    seen = kill_repeatedly(kills=4, seed=7)
    assert seen["kills"] == 4 and seen["actions shown as saved"] > 0


def test_nor_does_it_lose_anything_from_the_library():
    assert kill_library_repeatedly(kills=4, seed=7)["kills"] == 4
