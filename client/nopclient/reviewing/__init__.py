"""Running reviews in the background: the queue, the worker process, and who waits for them."""
