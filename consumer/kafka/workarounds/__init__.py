"""Guards against faults of kafka-python."""
