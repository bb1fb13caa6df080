import numpy as np

from annotate.subjects.model import fit_examples, fitted_file


def test_the_fit_that_installation_saved_is_what_the_code_gives_today():
    saved, fresh = np.load(fitted_file()), fit_examples()
    assert set(saved) == set(fresh)
    for name, values in fresh.items():
        np.testing.assert_allclose(saved[name], values, atol=1e-3, err_msg="install the package again")
