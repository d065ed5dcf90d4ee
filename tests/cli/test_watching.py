import subprocess
import sys

WRONG = "int sortaSum(int a, int b) { int sum = a + b; return sum >= 10 && sum < 19 ? 20 : sum; }"


def test_each_save_shows_fresh_hints(tmp_path):
    file = tmp_path / "Sum.java"
    file.write_text(WRONG)
    command = [sys.executable, "-m", "kc_core.cli", "check", "--watch", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:

        def shown():
            text = ""
            while "Save a file" not in (line := process.stdout.readline() or "Save a file"):
                text += line
            return text

        try:
            assert "warning" in shown()
            file.write_text(WRONG.replace("<", "<="))
            assert "passes all" in shown()
        finally:
            process.kill()
