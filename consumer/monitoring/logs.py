"""Logs on standard error, as text or as JSON lines."""

import json
import logging
from datetime import UTC, datetime


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname.lower(), "logger": record.name}
        return json.dumps(line | {"message": super().format(record)}, ensure_ascii=False)


def set_up_logs(log_format: str = "text") -> None:
    handler = logging.StreamHandler()
    text = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
    handler.setFormatter(_JsonFormatter() if log_format == "json" else text)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("consumer").setLevel(logging.INFO)
    # kafka-python logs every retry, and can print whole requests. Its faults reach us as exceptions.
    logging.getLogger("kafka").setLevel(logging.CRITICAL + 1)
