"""VS Code with the built extension: code-server on 127.0.0.1, driven through Chromium."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

from scripts.build import VSIX

PATIENCE_MILLISECONDS = 60_000
QUICK_FIX_PRESSES = 5
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


@contextmanager
def open_vscode(home, file, environment, trusted=True, size=(1100, 700), scale=1, workspace=None):
    """A window that shows `file`, by default with its folder as the workspace. No Python is on its PATH."""
    password = secrets.token_hex()
    # VSCODE_CLI keeps this PATH, which a login shell's would otherwise replace.
    environment = environment | {"PASSWORD": password, "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    with _code_server(home, environment, trusted) as address, sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[only_loopback])
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        expect.set_options(timeout=PATIENCE_MILLISECONDS)
        page.request.post(f"{address}login", form={"password": password})
        try:
            page.goto(f"{address}?{urlencode({'folder': workspace or file.parent})}")
            window = Window(page)
            window.open(file.relative_to(workspace or file.parent))
            yield window
        finally:
            page.screenshot(path=home / "last.png")
            browser.close()


def _path_without_python(home, path):
    """Only what code-server needs, after the current folder, from which nothing should ever be started."""
    folder = home / "bin"
    folder.mkdir()
    for name in ("node", "sh", "bash", "dirname", "readlink", "uname"):
        (folder / name).symlink_to(shutil.which(name, path=path))
    return f".{os.pathsep}{folder}"


@contextmanager
def _code_server(home, environment, trusted):
    (home / "data" / "User").mkdir(parents=True, exist_ok=True)
    (home / "data" / "User" / "settings.json").write_text(json.dumps(QUIET_SETTINGS), encoding="utf-8")
    program = shutil.which("code-server", path=environment["PATH"])
    environment = environment | {"PATH": _path_without_python(home, environment["PATH"])}
    command = [program, "--config", home / "config.yaml", "--disable-telemetry", "--disable-update-check"]
    command += ["--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", shutil.copy(VSIX, home)], env=environment, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--disable-proxy", *["--disable-workspace-trust"] * trusted]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+/", line)))
        finally:
            os.killpg(server.pid, signal.SIGKILL)


class Window:
    def __init__(self, page):
        self.page = page
        self.squiggles = page.locator(".squiggly-warning")
        self.lenses = page.locator(".codelens-decoration")
        self.status = page.locator(".statusbar-item[id$='kc.status']")
        self.notifications = page.locator(".notifications-toasts")

    def open(self, relative):
        for folder in relative.parts[:-1]:
            self.page.get_by_role("treeitem", name=folder, exact=True).click()
        item = self.page.get_by_role("treeitem", name=relative.name, exact=True)
        item.wait_for()
        self.opened_at = time.perf_counter()
        item.dblclick()

    def hover_over_hint(self):
        self.page.mouse.move(*self._centre_of_hint(), steps=3)
        return self.page.locator(".monaco-hover:visible")

    def choose_quick_fix(self, title):
        self.page.mouse.click(*self._centre_of_hint())
        row = self.page.locator(".action-widget .monaco-list-row.action", has_text=title).first
        none = self.page.locator(".monaco-editor-overlaymessage:visible")
        # After a click VS Code asks for actions by itself, which cancels a slow answer to the key.
        for _ in range(QUICK_FIX_PRESSES):
            self.page.keyboard.press("Control+.")
            row.or_(none).first.wait_for()
            if row.is_visible():
                break
            self.page.keyboard.press("Escape")
            self.page.wait_for_timeout(1000)
        # The menu ignores clicks until the mouse has moved over it.
        row.hover(force=True)
        row.click()

    def pick(self, label):
        self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()

    def run_from_status_bar(self, title):
        self.status.click()
        self.pick(title)

    def _centre_of_hint(self):
        box = self.squiggles.first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
