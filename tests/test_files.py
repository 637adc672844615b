import pytest

from apple2ui.files import replacing, save


def test_a_file_replaces_the_old_one_only_when_it_is_complete(tmp_path):
    save(path := tmp_path / "kept", b"old")

    def fail_halfway():
        with replacing(path) as file:
            file.write(b"ne")
            raise OSError(28, "No space left on device")

    with pytest.raises(OSError, match=r"No space.*kept'$"):
        fail_halfway()
    assert [file.read_bytes() for file in tmp_path.glob("*kept*")] == [b"old"]
    save(path, b"new")
    assert [file.read_bytes() for file in tmp_path.glob("*kept*")] == [b"new"]
