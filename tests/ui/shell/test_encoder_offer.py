from aes_desk.models.catalogue import DOWNLOAD_MEGABYTES, MODELS
from aes_desk.models.loading import installed_models
from aes_desk.support.errors import ModelError
from aes_desk.support.folders import models_folder
from aes_desk.ui.shell import encoder_offer


def dropped(origin, progress):
    raise ModelError("It dropped.")


def endless(origin, progress):
    while True:
        progress("Downloading the encoder, in MB", 7, 356)


def test_the_window_asks_once_and_the_menu_asks_again(teacher):
    assert f"{DOWNLOAD_MEGABYTES} MB" in teacher.sees() and "No essay or name is ever sent" in teacher.sees()
    teacher.click("Not now")
    teacher.quit()
    teacher.launch()
    assert "encoder" not in teacher.sees()
    teacher.open_class(source=False)
    assert "No encoder: see Help" in teacher.sees()
    teacher.menu("Install the encoder")
    assert f"{DOWNLOAD_MEGABYTES} MB" in teacher.sees()


def test_the_offer_says_what_declining_costs_in_concerns(teacher):
    assert "Without it, AES Desk finds only half as many signs that a child may need help" in teacher.sees()


def test_a_model_that_is_cut_short_is_called_damaged_at_the_start(teacher):
    teacher.click("Not now")
    teacher.quit()
    for model in MODELS:
        (models_folder() / model.name).mkdir(parents=True)
    teacher.launch()
    assert "The encoder’s files are damaged" in teacher.sees()


def test_a_failed_download_is_kept_for_the_next_try_and_a_cancelled_one_is_not(teacher, monkeypatch):
    part = models_folder() / ".unfinished" / "part"
    part.parent.mkdir(parents=True)
    part.touch()
    monkeypatch.setattr(encoder_offer, "install", dropped)
    teacher.click("Download")
    teacher.wait(lambda: "It dropped" in teacher.sees())
    assert part.exists()
    monkeypatch.setattr(encoder_offer, "install", endless)
    teacher.click("Download")
    teacher.wait(lambda: "7 of 356" in teacher.sees())
    teacher.click("Cancel")
    assert not part.exists()


def test_it_does_not_ask_where_the_encoder_is_installed(models, teacher):
    assert "encoder" not in teacher.sees()


def test_grading_goes_on_during_the_download_which_can_be_cancelled(teacher, monkeypatch):
    monkeypatch.setattr(encoder_offer, "install", endless)
    teacher.open_class(source=False)
    teacher.click("Download")
    teacher.wait(lambda: "7 of 356" in teacher.sees())
    teacher.grade_as_labelled(2)
    teacher.click("Cancel")
    assert teacher.assignment.grading.count() == 2 and "Downloading" not in teacher.sees() and not installed_models()


def test_a_wrong_folder_is_named_and_the_right_one_installs(models, private_home, monkeypatch, teacher, tmp_path):
    monkeypatch.setenv("AES_DESK_MODELS", str(private_home / "models"))
    teacher.menu("Install the encoder")
    teacher.will_choose(tmp_path)
    teacher.click("From a folder")
    teacher.wait(lambda: "has no whole copy" in teacher.sees())
    teacher.will_choose(models)
    teacher.click("From a folder")
    teacher.wait(lambda: "The encoder is installed" in teacher.sees())
    assert all(model.is_whole_in(private_home / "models") for model in MODELS)
