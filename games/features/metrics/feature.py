import os

from basra_site.web.queues import request_waited
from games.extension import Feature, Job, server_starting

from .ports import read_ports

FEATURE = Feature()

if ports := read_ports(os.environ.get("BASRA_METRICS_PORTS", "").strip()):
    from . import listener, samples, traffic

    FEATURE = Feature(
        asgi_wrappers=[traffic.count_traffic],
        jobs=[Job(1, samples.site.sample), Job(1, samples.time_the_queue_of_moves)],
        hooks=[server_starting.calls(lambda _: listener.start(ports)), request_waited.calls(traffic.count_wait)],
    )
