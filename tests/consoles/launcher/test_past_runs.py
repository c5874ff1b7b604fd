"""What the launcher says of a log that a controller is writing."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from consoles.launcher.past_runs import read_past_run
from showctl.log.store import Store
from tests.log.report.support import log_of
from tests.support import Game


def test_a_log_read_in_the_middle_of_a_commit_is_read_again_after_it(tmp_path):
    log = log_of(Game().play("adjust Ana 5; end-game"), tmp_path)
    with closing(Store(log)) as store, ThreadPoolExecutor(1) as controller:
        for running in (True, False) * 15:
            statement = "REPLACE INTO running VALUES (1)" if running else "DELETE FROM running"
            commit = controller.submit(store.database.execute, statement)
            while not commit.done():
                read_past_run(log)
            assert read_past_run(log).resumable == running
