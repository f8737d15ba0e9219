"""The encoder is fetched once, and the tutor neither waits for it nor needs it."""

import pytest

from tutor.errors import TutorError
from tutor.language.understanding import encoder_files
from tutor.language.understanding.encoder import encoder, similarities
from tutor.language.understanding.encoder_files import NETWORK, SETTING, TOKENIZER, encoder_folder
from tutor.progress import watching


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv(SETTING)
    monkeypatch.setattr(encoder_files, "user_cache_path", lambda _: tmp_path)
    return tmp_path / "encoder"


def write_files(folder):
    (folder / NETWORK).parent.mkdir(parents=True)
    for name in (NETWORK, TOKENIZER):
        (folder / name).write_text("contents")


def test_it_is_fetched_once(cache, monkeypatch):
    monkeypatch.setattr(encoder_files, "_download", write_files)
    assert encoder_folder() == cache
    assert encoder_folder() == cache  # a second download would fail to make the folder


def test_a_stalled_download_is_given_up_and_not_tried_again(cache, monkeypatch):
    from threading import Event

    tries, told, released = [], [], Event()
    monkeypatch.setattr(encoder_files, "_download", lambda folder: tries.append(folder) or released.wait(30))
    monkeypatch.setattr(encoder_files, "_PATIENCE", 0.2)
    with watching(lambda doing, _: told.append(doing)):
        assert (encoder_folder(), encoder_folder()) == (None, None)
    released.set()
    assert tries == [cache]
    assert "Fetching the sentence encoder" in told[0]


def test_a_named_folder_is_used_or_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(tmp_path))
    with pytest.raises(TutorError, match=SETTING):
        encoder_folder()
    write_files(tmp_path)
    assert encoder_folder() == tmp_path


def test_loose_names_and_topics_are_matched_by_meaning(listening):
    if not encoder():
        pytest.skip(f"set {SETTING} to a folder, or to nothing, to test with the encoder")
    near, far = similarities("hacking", ["Computer Security", "Calculus I"])
    assert near > 0.4 > far
    assert listening("degree").hear("when is sql offered")[0].actions == ("take_cs411",)
