"""Everything that runs on the event loop: sockets, the ticker, and word from other processes."""
