import json

import pytest

from chancery.publish.errors import PublishError
from chancery.publish.folder import RECORD, digest, read_site, write_site

OLD = {"index.html": b"old page", "app/old.js": b"old script", "runtime/one/python": b"python"}
NEW = {"index.html": b"new page", "app/new.js": b"new script"}


def test_a_new_build_replaces_the_old_one_and_leaves_other_files(tmp_path):
    write_site(OLD, tmp_path)
    theirs = {"notes.txt": b"secret door", "app/mine.js": b"mine"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write_site(NEW, tmp_path)
    assert read_site(tmp_path) == NEW | theirs
    assert not (tmp_path / "runtime").exists()


@pytest.mark.parametrize("name", ["index.html", "app"])
def test_someone_elses_file_in_the_way_stops_the_build_before_any_change(tmp_path, name):
    (tmp_path / name).write_bytes(b"my wiki")
    with pytest.raises(PublishError, match=name):
        write_site(NEW, tmp_path)
    assert read_site(tmp_path) == {name: b"my wiki"}


def test_a_file_edited_since_the_last_build_is_not_overwritten(tmp_path):
    write_site(OLD, tmp_path)
    (tmp_path / "index.html").write_bytes(b"my edit")
    with pytest.raises(PublishError, match="edited since: index"):
        write_site(NEW, tmp_path)
    assert read_site(tmp_path) == OLD | {"index.html": b"my edit"}


def test_an_edited_file_that_is_no_longer_needed_stays(tmp_path):
    write_site(OLD, tmp_path)
    (tmp_path / "app/old.js").write_bytes(b"my edit")
    write_site(NEW, tmp_path)
    assert read_site(tmp_path) == NEW | {"app/old.js": b"my edit"}


def test_an_interrupted_build_can_be_run_again(tmp_path):
    (tmp_path / "index.html").write_bytes(NEW["index.html"])
    write_site(NEW, tmp_path)
    assert read_site(tmp_path) == NEW


def test_nothing_is_written_through_a_symbolic_link(tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    site.mkdir()
    elsewhere.mkdir()
    (site / "app").symlink_to(elsewhere)
    with pytest.raises(PublishError):
        write_site(NEW, site)
    assert not list(elsewhere.iterdir())


def test_the_record_cannot_remove_a_file_outside_the_folder(tmp_path):
    site, outside = tmp_path / "site", tmp_path / "notes.txt"
    site.mkdir()
    outside.write_bytes(b"notes")
    (site / RECORD).write_text(json.dumps({"../notes.txt": digest(b"notes"), str(outside): digest(b"notes")}))
    write_site(NEW, site)
    assert outside.read_bytes() == b"notes"


def test_a_damaged_record_is_named(tmp_path):
    (tmp_path / RECORD).write_text("{")
    with pytest.raises(PublishError, match="is damaged"):
        write_site(NEW, tmp_path)
