"""Opening reports in Chromium."""

import json
import os
import shutil
import subprocess

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PHONE_WIDTH = 375
# Pages are framed, since a headless window cannot be as narrow as a phone. An image cannot be
# looked into, so each picture's SVG is also put in the page, where its text can be measured.
FRAMES = """<meta charset="utf-8"><body>FRAMES<script>
function lettering(url) {
  const holder = document.body.appendChild(document.createElement("div"));
  const bytes = Uint8Array.from(atob(url.split(",")[1]), each => each.charCodeAt(0));
  holder.innerHTML = new TextDecoder().decode(bytes);
  const edge = holder.querySelector("svg").getBoundingClientRect(), faults = [], seen = [];
  for (const text of holder.querySelectorAll("text")) {
    const box = text.getBoundingClientRect(), name = text.textContent;
    if (box.left < edge.left - 1 || box.right > edge.right + 1 || box.bottom > edge.bottom + 1)
      faults.push("clipped: " + name);
    for (const [other, otherName] of seen) {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      if (across > 4 && down > 4) faults.push(name + " overlaps " + otherName);
    }
    seen.push([box, name]);
  }
  holder.remove();
  return faults;
}
onload = () => document.body.textContent = JSON.stringify(
  Array.from(document.querySelectorAll("iframe"), ({contentDocument: page}) => {
    page.querySelectorAll("details").forEach(fold => fold.open = true);
    const images = Array.from(page.images);
    return {
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      scales: images.map(image => image.width / image.naturalWidth),
      lettering: images.flatMap(image => [image.src, image.currentSrc].flatMap(lettering)),
      first: page.querySelector("h1 + *").classList[0],
    };
  }));
</script>"""


def load_on_a_phone(files, scratch):
    """What each page shows, and what they asked of the network, which is cut off."""
    frames, log = scratch / "frames.html", scratch / "network.json"
    tags = (f'<iframe src="{file.as_uri()}" width="{PHONE_WIDTH}"></iframe>' for file in files)
    frames.write_text(FRAMES.replace("FRAMES", "".join(tags)), "utf-8")
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--allow-file-access-from-files",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={scratch / 'profile'}",
        f"--log-net-log={log}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # It cannot start as root otherwise.
    command = [CHROMIUM, *flags, "--dump-dom", frames.as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300).stdout
    pages = json.loads(dom[dom.index("[{") : dom.rindex("}]") + 2])
    events = (event.get("params", {}) for event in json.loads(log.read_bytes())["events"])
    # The browser's own errands have no initiator.
    by_page = (each for each in events if each.get("initiator", "not an origin") != "not an origin")
    return pages, sorted({each["url"] for each in by_page})
