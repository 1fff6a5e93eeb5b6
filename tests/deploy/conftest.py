import pytest

from tests.deploy.manifests import VARIANTS, Manifests


@pytest.fixture(params=VARIANTS)
def manifests(request):
    return Manifests(request.param)
