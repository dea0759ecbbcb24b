from tests.scorepad.support import post, start_pad


def test_a_score_that_is_undone_does_not_vanish_without_a_word(ada, bo):
    pad = start_pad(ada)
    post(ada, pad, "write", cell="0:ones", points=3)
    post(ada, pad, "write", cell="1:ones", points=2)
    assert "undone" not in bo.client.get(pad.get_absolute_url()).text
    post(ada, pad, "undo")
    assert "The latest change was undone." in bo.client.get(pad.get_absolute_url()).text


def test_a_deleted_pad_is_not_blamed_on_its_age(ada, bo):
    pad = start_pad(ada)
    assert "The pad is deleted." in ada.client.get(post(ada, pad, "delete").url).text
    assert "It may have been deleted" in bo.client.get(pad.get_absolute_url()).text
