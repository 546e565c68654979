"""Which codec the producers use. Kafka cannot be asked what it takes, so it is learnt from a refusal."""

import logging
from collections.abc import Iterable
from typing import Any

from kafka import errors

from consumer.settings import KafkaSettings
from trlda.errors import UsageError

log = logging.getLogger(__name__)

_FALLBACK = {"lz4": "gzip", "gzip": None}
_REFUSALS = (errors.UnsupportedCompressionTypeError, errors.UnsupportedForMessageFormatError)
_learnt: dict[str, str | None] = {}


def codec(settings: KafkaSettings) -> str | None:
    return _learnt.get(settings.bootstrap_servers, "lz4")


def fall_back(settings: KafkaSettings, producer: Any, sends: Iterable[Any]) -> bool:
    """Return whether Kafka refused the codec of these sends. If so, later producers use the next one."""
    if not any(isinstance(send.exception, _REFUSALS) for send in sends):
        return False
    refused = producer.config["compression_type"]
    if refused != codec(settings) or refused not in _FALLBACK:
        raise UsageError(
            f"Kafka refuses records with compression_type={refused}. Remove that --client-option if it is "
            "given, and check that the topics' message format is 2."
        )
    _learnt[settings.bootstrap_servers] = _FALLBACK[refused]
    log.info("Kafka refuses %s. Going on with %s.", refused, codec(settings) or "no compression")
    return True
