"""The process that reads buttons and stamps their presses."""

import threading

from showctl.client.keys import find_credentials
from showctl.client.lifeline import hold_lifeline
from showctl.client.link import Link
from showctl.client.part import part_parser
from showctl.protocol.messages import Hello

arguments = part_parser().parse_args()
hold_lifeline()
Link(Hello("buzzers"), lambda: find_credentials("buzzers", arguments.port, arguments.host))
threading.Event().wait()
