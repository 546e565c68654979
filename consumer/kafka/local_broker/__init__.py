"""A real Kafka broker on this machine, for `trlda broker` and the tests."""
