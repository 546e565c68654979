"""Why a client could not connect. kafka-python raises a bare timeout, and only logs the cause."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from kafka import errors

from consumer.settings import KafkaSettings
from trlda.errors import UsageError

_network_log = logging.getLogger("kafka.net")
_network_log.setLevel(logging.WARNING)
_network_log.addHandler(logging.NullHandler())
_network_log.propagate = False
_LOGINS = {
    "OAUTHBEARER": ("the OAuth token", "Check its expiry, audience and scope, and --oauth-extension."),
    "AWS_MSK_IAM": ("the IAM login", "Check the region, and that the role has kafka-cluster:Connect."),
}


class UnreachableError(UsageError):
    """No broker accepted the connection. At the start this ends the command; later it is retried."""


class LoginError(errors.SaslAuthenticationFailedError):  # type: ignore[misc]
    """There is no token or key to log in with. kafka-python takes it for a refused login, and retries."""

    def __str__(self) -> str:
        return str(self.args[0])


class _Causes(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Exception] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.found += [argument for argument in record.args or () if isinstance(argument, Exception)]


@contextmanager
def explaining_refusal(settings: KafkaSettings) -> Iterator[None]:
    """Turn a failure to connect into an UnreachableError that gives the cause and the remedy."""
    causes = _Causes()
    _network_log.addHandler(causes)
    try:
        yield
    except (errors.KafkaError, OSError) as error:
        raise UnreachableError(_explain([*causes.found, error], settings)) from None
    finally:
        _network_log.removeHandler(causes)


def _explain(causes: list[Exception], settings: KafkaSettings) -> str:
    address, protocol, mechanism = settings.bootstrap_servers, settings.protocol, settings.mechanism
    login, remedy = _LOGINS.get(mechanism) or (
        f"the login of {settings.sasl_username!r} by {mechanism}",
        "Check --sasl-username, the password and --sasl-mechanism.",
    )
    for cause in causes:
        if isinstance(cause, LoginError):
            return str(cause)
        if isinstance(cause, errors.UnsupportedSaslMechanismError):
            return f"Kafka at {address} does not offer {mechanism}. Change --sasl-mechanism."
        if isinstance(cause, errors.SaslAuthenticationFailedError):
            return f"Kafka refused {login}. {remedy}"
        if reason := str(cause).partition("certificate verify failed: ")[2].partition(" (_ssl")[0]:
            return (
                f"The certificate of {address} is not trusted: {reason.rstrip('.')}. "
                "Give its authority with --ssl-cafile, and use a host name that it is for."
            )
    advice = (
        "Start one with `trlda broker`, or check --bootstrap-servers and --security-protocol."
        if protocol == "PLAINTEXT"
        else "Check the address, --security-protocol, and whether it wants a certificate (--ssl-certfile)."
    )
    if protocol.startswith("SASL"):  # A broker that refuses a login may hang up before its reason is read.
        advice += f" Or it refused {login}. {remedy}"
    return f"No Kafka broker answered at {address} by {protocol}. {advice}"
