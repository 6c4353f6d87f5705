from tests.cluster.conftest import node, postgres, redis  # noqa: F401
