"""Everything that runs on the event loop: sockets, the ticker, and news from other processes."""
