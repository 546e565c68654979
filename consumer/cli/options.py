"""The groups of settings, as commands declare them."""

from typing import Annotated, TypeAlias

from cyclopts import Parameter

from consumer.settings import ExtrasSettings, HashtagSettings, KafkaSettings, ProcessSettings, WindowSettings
from trlda.formats.options import ReadOptions
from trlda.settings import Settings

Kafka: TypeAlias = Annotated[KafkaSettings, Parameter(name="*", group="Kafka")]
Windows: TypeAlias = Annotated[WindowSettings, Parameter(name="*", group="Windows")]
Hashtags: TypeAlias = Annotated[HashtagSettings, Parameter(name="*", group="Hashtags")]
Extras: TypeAlias = Annotated[ExtrasSettings, Parameter(name="*", group="Summaries")]
Summaries: TypeAlias = Annotated[Settings, Parameter(name="*", group="Summaries")]
Process: TypeAlias = Annotated[ProcessSettings, Parameter(name="*", group="Process")]
Reading: TypeAlias = Annotated[ReadOptions, Parameter(name="*", group="Reading dumps")]
As: TypeAlias = Annotated[
    str | None,
    Parameter(name="--as", help="File every post under this one hashtag, for a keyword search's dump."),
]
Json: TypeAlias = Annotated[bool, Parameter(name="--json", negative=(), help="Print one JSON record a line.")]
