import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.races import run
from showctl.devices.clock_map import ClockMap

AHEAD = 5000.0
MAX_WAIT_SECONDS = 0.25


def measured(down=0.01, up=0.01, samples=32, rate=1.0, **keys):
    """A clock that has been sampled until our time 10."""
    clock = ClockMap(**keys)
    for number in range(samples, 0, -1):
        sent = 10 - number * 0.25
        clock.sample(sent, AHEAD + (sent + down) * rate, sent + down + up)
    return clock


def test_the_true_first_press_wins_99_races_in_100_that_are_5_ms_apart():
    results = run(1000, gap=0.005)
    assert results.true_first >= 990
    assert results.first_to_arrive < 650


def test_dead_heats_favour_no_seat():
    wins = run(450, gap=0).seats
    assert sorted(wins) == [1, 2, 3]
    # Chi-squared with two degrees of freedom, at one in a thousand.
    assert sum((count - 150) ** 2 / 150 for count in wins.values()) < 13.8


def test_a_steady_link_is_mapped_exactly_and_waited_for_no_longer_than_it_needs():
    clock = measured(0.04, 0.04)
    stamp, uncertainty, _ = clock.place(AHEAD + 10, 10.04, MAX_WAIT_SECONDS)
    assert stamp == pytest.approx(10, abs=1e-5)
    assert uncertainty == pytest.approx(0.04, abs=1e-3)
    assert (clock.round_trip, clock.delay) == pytest.approx((0.08, 0.06), abs=1e-3)


@given(st.floats(0, 0.1), st.floats(0, 0.1), st.integers(1, 32))
def test_the_truth_lies_within_the_stated_uncertainty_however_lopsided_the_link(down, up, samples):
    stamp, uncertainty, _ = measured(down, up, samples).place(AHEAD + 10, 10 + up, MAX_WAIT_SECONDS)
    assert abs(stamp - 10) <= uncertainty + 1e-9


@given(st.floats(-1e12, 1e12), st.integers(0, 32))
def test_no_stamp_is_after_its_arrival_or_further_back_than_the_measured_delay(claim, samples):
    clock = measured(samples=samples)
    stamp, uncertainty, _ = clock.place(claim, 10, MAX_WAIT_SECONDS)
    assert 10 - min(clock.delay, MAX_WAIT_SECONDS) <= stamp <= 10
    assert 0 <= uncertainty <= 0.011 + MAX_WAIT_SECONDS


def test_slow_echoes_buy_no_more_than_the_limit():
    assert measured(1, 1).place(0, 12, MAX_WAIT_SECONDS).stamp == 12 - MAX_WAIT_SECONDS


def test_a_newcomer_is_stamped_on_arrival_and_then_waited_for_until_its_jitter_is_known():
    assert (ClockMap().place(AHEAD, 10, MAX_WAIT_SECONDS), ClockMap().delay) == ((10, MAX_WAIT_SECONDS, 0), 0)
    assert measured(samples=1).delay > measured(samples=4).delay > measured(samples=8).delay


@pytest.mark.parametrize("jump", [-30, 30])
def test_a_clock_that_jumps_is_measured_afresh(jump):
    clock = measured()
    clock.sample(10, AHEAD + jump + 10.01, 10.02)
    assert clock.place(AHEAD + jump + 10.1, 10.11, MAX_WAIT_SECONDS).stamp == pytest.approx(10.1, abs=1e-4)


def test_a_board_whose_clock_runs_fast_by_half_a_per_cent_stays_within_its_uncertainty():
    stamp, uncertainty, _ = measured(0.001, 0.001, rate=1.005, drift=0.006).place(
        AHEAD + 10 * 1.005, 10.001, MAX_WAIT_SECONDS
    )
    assert abs(stamp - 10) <= uncertainty < 0.003


def test_a_new_sample_between_two_presses_changes_neither_their_order_nor_their_gap():
    clock = measured(0.002, 0.03)
    first = clock.place(AHEAD + 10, 10.03, MAX_WAIT_SECONDS).stamp
    clock.sample(10.027, AHEAD + 10.029, 10.031)
    assert clock.place(AHEAD + 10.0004, 10.0312, MAX_WAIT_SECONDS).stamp - first == pytest.approx(0.0004)
