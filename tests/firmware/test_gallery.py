from tests.support import gallery


def test_some_days_in_the_gallery():
    days = gallery.run(visits=120, seed=1)
    assert set(days.happened) == set(gallery.HAPPENINGS) and days.score > (1000, 1000)
