"""The values that SQLite holds and PostgreSQL does not. tests/cluster/test_moving.py moves whole sites."""

import pytest
from django.apps import apps
from django.db.backends.postgresql.base import DatabaseWrapper

from basra_site.server.moving.columns import Column, TooLargeError

KINDS = {
    "smallint": "int2",
    "integer": "int4",
    "bigint": "int8",
    "boolean": "bool",
    "double precision": "float8",
    "timestamp with time zone": "timestamptz",
}


def column(kind):
    return Column("value", kind, None, may_cut=False)


def test_every_kind_of_column_in_the_site_can_be_moved():
    postgres = DatabaseWrapper({})
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.concrete_fields:
            kind = field.db_type(postgres).partition("(")[0]
            assert column(KINDS.get(kind, kind)).fit, field


@pytest.mark.parametrize(("kind", "bits"), [("int2", 15), ("int4", 31)])
def test_an_integer_must_fit_its_column(kind, bits):
    assert [column(kind).fit(value) for value in (2**bits - 1, -(2**bits))] == [2**bits - 1, -(2**bits)]
    for value in (2**bits, -(2**bits) - 1):
        with pytest.raises(TooLargeError):
            column(kind).fit(value)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("int4", 1.5), ("bool", 2), ("float8", "x"), ("text", b"x"), ("bytea", "x"), ("timestamptz", "now"), ("uuid", 1)],
)
def test_a_value_of_another_kind_is_not_guessed_at(kind, value):
    with pytest.raises((TypeError, ValueError)):
        column(kind).fit(value)


def test_json_agrees_however_it_is_written_and_only_if_it_is_the_same():
    agree = column("jsonb").agree
    assert agree('{"b": 1e+23, "a": 2}', '{"a": 2, "b": 100000000000000000000000}')
    assert not agree("[0.1]", "[0.10000000000000001]") and not agree("null", None)
