from showctl import rate_limits
from showctl.rate_limits import MAX_TRACKED_SENDERS, Throttle, TokenBucket


def test_each_sender_has_a_burst_and_then_a_rate(monkeypatch):
    monkeypatch.setattr(rate_limits, "monotonic", lambda: 0)
    limit = Throttle(10)
    assert sum(limit.admits("loud") for _ in range(100)) == 20
    assert limit.admits("quiet")
    monkeypatch.setattr(rate_limits, "monotonic", lambda: 0.5)
    assert sum(limit.admits("loud") for _ in range(100)) == 5


def test_a_refused_cost_spends_nothing(monkeypatch):
    monkeypatch.setattr(rate_limits, "monotonic", lambda: 0)
    bucket = TokenBucket(1, burst=5)
    assert [bucket.admits(cost) for cost in (3, 3, 2, 1)] == [True, False, True, False]


def test_many_new_senders_do_not_refill_a_busy_one(monkeypatch):
    monkeypatch.setattr(rate_limits, "monotonic", lambda: 0)
    limit = Throttle(1, burst=1)
    assert limit.admits("loud")
    assert all(limit.admits(sender) and not limit.admits("loud") for sender in range(2 * MAX_TRACKED_SENDERS))
