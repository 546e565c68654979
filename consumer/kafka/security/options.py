"""Turns the settings for TLS and logins into kafka-python's options."""

import ssl
from functools import cache, partial
from pathlib import Path
from typing import Any

from consumer.kafka.security import msk
from consumer.kafka.security.oauth import TokenEndpoint, TokenProvider, read_token
from consumer.settings import KafkaSettings
from trlda.errors import UsageError


def security_options(settings: KafkaSettings) -> dict[str, Any]:
    protocol, mechanism = settings.protocol, settings.mechanism
    options: dict[str, Any] = {"security_protocol": protocol}
    if protocol.endswith("SSL"):
        options["ssl_context"] = _tls_context(settings)
    if not protocol.startswith("SASL"):
        return options
    options["sasl_mechanism"] = mechanism
    if mechanism == "OAUTHBEARER":
        provider = options["sasl_oauth_token_provider"] = _token_provider(settings)
        provider.token()  # On the IO thread, a failure would only show as a timeout.
    elif mechanism == "AWS_MSK_IAM":
        if protocol != "SASL_SSL":
            raise UsageError("AWS_MSK_IAM works only over TLS. Leave out --security-protocol.")
        msk.prepare_login(settings.servers[0].rsplit(":", 1)[0])
    else:
        password = _secret(settings.sasl_password, settings.sasl_password_file)
        if not (settings.sasl_username and password):
            raise UsageError(
                f"{protocol} needs --sasl-username, and TRLDA_SASL_PASSWORD or --sasl-password-file."
            )
        options |= {"sasl_plain_username": settings.sasl_username, "sasl_plain_password": password}
    return options


@cache
def _token_provider(settings: KafkaSettings) -> TokenProvider:
    """One for all of a process's clients, so that they share a token."""
    extensions = dict(each.split("=", 1) for each in settings.oauth_extension)
    if settings.oauth_token_file:
        return TokenProvider(partial(read_token, settings.oauth_token_file), extensions)
    secret = partial(_secret, settings.oauth_client_secret, settings.oauth_client_secret_file)
    if not (settings.oauth_token_url and settings.oauth_client_id and secret()):
        raise UsageError(
            "OAUTHBEARER needs --oauth-token-file, or else --oauth-token-url, --oauth-client-id, and "
            "TRLDA_OAUTH_CLIENT_SECRET or --oauth-client-secret-file."
        )
    tls = _trusting(settings.ssl_cafile)
    tls.load_default_certs()
    endpoint = TokenEndpoint(
        settings.oauth_token_url, settings.oauth_client_id, secret, settings.oauth_scope, tls
    )
    return TokenProvider(endpoint.token, extensions)


def _trusting(cafile: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=cafile)
    except OSError as error:
        raise UsageError(f"--ssl-cafile {cafile} is not a readable PEM certificate.") from error


def _tls_context(settings: KafkaSettings) -> ssl.SSLContext:
    context = _trusting(settings.ssl_cafile)
    if settings.ssl_certfile:
        # An empty password stops OpenSSL from prompting for one.
        password = _secret(settings.ssl_password, settings.ssl_password_file)
        try:
            context.load_cert_chain(settings.ssl_certfile, settings.ssl_keyfile, password)
        except OSError as error:
            raise UsageError(
                f"Cannot load --ssl-certfile {settings.ssl_certfile}. Check that it and --ssl-keyfile are "
                "readable PEM files that belong together, and the key's password."
            ) from error
    return context


def _secret(value: str | None, file: Path | None) -> str:
    return file.read_text("utf-8-sig").rstrip("\r\n") if file else value or ""
