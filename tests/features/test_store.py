import numpy as np
import pytest

from aes_desk.features import store
from aes_desk.features.store import FEATURE_VERSION, Store
from aes_desk.features.style import style_features
from tests.exchange.samples import RIVER


@pytest.mark.parametrize(("name", "later"), [("FEATURE_VERSION", FEATURE_VERSION + 1), ("__version__", "99")])
def test_what_another_version_stored_is_not_read(tmp_path, monkeypatch, name, later):
    Store(tmp_path).save("numbers", {"three": np.arange(3)})
    assert Store(tmp_path).load("numbers")["three"].tolist() == [0, 1, 2]
    monkeypatch.setattr(store, name, later)
    assert Store(tmp_path).load("numbers") == {}


def test_the_style_features_change_only_with_the_version():
    """Users' caches hold them. When this fails, raise FEATURE_VERSION and then renew both numbers here."""
    features = np.array(style_features(RIVER))
    assert (FEATURE_VERSION, features @ np.sqrt(np.arange(1, features.size + 1))) == (1, pytest.approx(434.42524))
