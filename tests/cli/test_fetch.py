from pathlib import Path


def test_fetch_prints_the_folder_with_the_models(run):
    status, output, _ = run("fetch")
    assert status == 0
    assert {"model.safetensors", "tokenizer.json"} <= {path.name for path in Path(output.strip()).glob("*/*")}
