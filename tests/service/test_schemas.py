import json
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from consumer.schemas import schemas
from tests.service.records import BACKGROUND, HEADLINE, record

FOLDER = Path(__file__).parents[2] / "docs" / "schemas"


def validator(name):
    schema = json.loads((FOLDER / name).read_text("utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_the_schemas_are_current():
    written = {path.name: path.read_text("utf-8") for path in FOLDER.iterdir()}
    assert written == schemas(), "run: python -m consumer.schemas docs/schemas"


@pytest.mark.parametrize("name", ["post.json", "summary.json"])
def test_every_field_is_described(name):
    for struct in json.loads(schemas()[name])["$defs"].values():
        assert all(field["description"] for field in struct["properties"].values())


def test_posts_and_retractions_validate():
    posts = validator("post.json")
    assert posts.is_valid({"text": "Rain"})
    assert posts.is_valid({"id": "481", "deleted": True})
    assert not posts.is_valid({"id": "481"})


def test_a_summary_validates():
    summary = json.loads(msgspec.json.encode(record(headline=HEADLINE, context=BACKGROUND)))
    validator("summary.json").validate(summary)
    assert not validator("summary.json").is_valid(summary | {"trigger": "whim"})
