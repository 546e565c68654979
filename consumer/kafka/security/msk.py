"""Logs in to Amazon MSK by IAM.

kafka-python signs the request, but looks the credentials up anew for each connection, on its IO thread, and
knows the region only from AWS_DEFAULT_REGION or a profile.
"""

import os
import re
from functools import cache
from typing import Any

from kafka.net.sasl import register_sasl_mechanism
from kafka.net.sasl.msk import AwsMskIamClient, SaslMechanismAwsMskIam

from consumer.kafka.workarounds.connect_errors import LoginError
from trlda.errors import UsageError

_MSK_HOST = re.compile(r"\.kafka(?:-serverless)?\.([a-z0-9-]+)\.amazonaws\.com(?:\.cn)?\.?$")


def prepare_login(host: str) -> None:
    """Raise now, with the remedy, if a login to this broker could not be signed."""
    _signer(host)
    register_sasl_mechanism("AWS_MSK_IAM", _Mechanism, overwrite=True)


class _Mechanism(SaslMechanismAwsMskIam):  # type: ignore[misc]
    def _build_client(self) -> Any:
        return _signer(self.host)


def _signer(host: str) -> Any:
    session = _session()
    try:
        named = _MSK_HOST.search(host)
        region = named[1] if named else os.environ.get("AWS_REGION") or session.get_config_variable("region")
        # The session keeps the credentials, and renews temporary ones before they expire.
        keys = (found := session.get_credentials()) and found.get_frozen_credentials()
    except Exception as error:  # Each source has errors of its own, and their text may quote a secret.
        raise LoginError(
            f"Cannot get AWS credentials ({type(error).__name__}). Check the role or profile."
        ) from None
    if not keys:
        raise LoginError(
            "AWS_MSK_IAM found no AWS credentials. Give this process a role, or set AWS_PROFILE, or "
            "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        )
    if not region:
        raise LoginError(f"The name {host} does not show the cluster's region. Set AWS_REGION.")
    return AwsMskIamClient(host, keys.access_key, keys.secret_key, region, keys.token)


@cache
def _session() -> Any:
    try:
        from botocore.session import Session
    except ImportError:
        raise UsageError("AWS_MSK_IAM needs botocore. Install it with: pip install 'trlda[aws]'") from None
    return Session()
