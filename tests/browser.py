"""Opening a report in Chromium."""

import json
import shutil
import subprocess

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PHONE_WIDTH = 375
# The page is framed, since a headless window cannot be as narrow as a phone.
FRAME = """<meta charset="utf-8"><body><iframe src="{url}" width="{width}" onload="
const page = this.contentDocument;
document.body.textContent = JSON.stringify({{
  overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  images: Array.from(page.images, image => image.naturalWidth),
}})"></iframe>"""


def load_on_a_phone(file, scratch):
    """What the page shows, and under `requests` what it asked of the network, which is cut off."""
    frame, log = scratch / "frame.html", scratch / "network.json"
    frame.write_text(FRAME.format(url=file.as_uri(), width=PHONE_WIDTH), "utf-8")
    flags = [
        "--headless",
        "--no-sandbox",  # It cannot start as root otherwise.
        "--disable-gpu",
        "--disable-background-networking",
        "--allow-file-access-from-files",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={scratch / 'profile'}",
        f"--log-net-log={log}",
    ]
    command = [CHROMIUM, *flags, "--dump-dom", frame.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300).stdout
    shown = json.loads(dom[dom.index("{") : dom.rindex("}") + 1])
    events = (event.get("params", {}) for event in json.loads(log.read_bytes())["events"])
    # The browser's own errands have no initiator.
    by_page = (each for each in events if each.get("initiator", "not an origin") != "not an origin")
    return shown | {"requests": sorted({each["url"] for each in by_page})}
