"""The process that updates the library for the launcher. Its one argument is the show that is being edited."""

import sys

from showctl.client.jobs import run_job, tell_progress
from showctl.library.updating import update

if __name__ == "__main__":
    run_job(lambda: update(sys.argv[1], tell_progress))
