from evaluator.core.outputs import WRITTEN, write_output


def test_an_output_is_replaced_while_it_is_as_it_was_written(tmp_path):
    path = tmp_path / "report.html"

    assert [write_output(path, text) for text in ("one", "two", "three")] == [path] * 3
    assert path.read_text() == "three"


def test_an_edited_output_is_kept_and_the_new_one_goes_beside_it(tmp_path):
    write_output(path := tmp_path / "a.commented.docx", "ours")
    path.write_text("the lawyer's")

    assert {write_output(path, text).name for text in ("ours", "newer")} == {"a.commented (2).docx"}
    assert path.read_text() == "the lawyer's"


def test_a_file_that_no_record_vouches_for_is_kept(tmp_path):
    (path := tmp_path / "results.csv").write_text("mine")
    (tmp_path / WRITTEN).write_text("{damaged")

    assert (write_output(path, "ours").name, path.read_text()) == ("results (2).csv", "mine")
