"""A Wine, and a display for it, for each of pytest's workers. Programs that share a Wine share its
focus and its clipboard, and must share its display, which it needs even to render headless."""

import os
import subprocess


def start(prefix):
    """Sets the environment for it, and returns a function that ends it."""
    prefix.mkdir(parents=True, exist_ok=True)
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset",
         "-fbdir", prefix], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    display = ":" + server.stdout.readline().strip()
    os.environ.pop("WAYLAND_DISPLAY", None)
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", LC_ALL="C.UTF-8", DISPLAY=display,
                      WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
                      EELGRASS_DISPLAY=display)
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL,
             "stderr": subprocess.DEVNULL, "check": True}
    # Left running, or each of the player's runs would start all of Wine.
    subprocess.run(["wineserver", "--persistent"], **quiet)
    subprocess.run(["wineboot"], **quiet)
    # The first window, here that of rundll32, starts Wine's desktop, which ends a second after the
    # last program. This shell waits for input, or each run would start one and wait for its end.
    shell = subprocess.Popen(["wine", "cmd", "/k", "start /wait rundll32 & echo ready"],
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             stderr=subprocess.DEVNULL)
    assert shell.stdout.readline().strip() == b"ready"
    # It stands for a font that the user has installed.
    font = subprocess.check_output(["fc-match", "-f", "%{file}", "Lohit Devanagari"], text=True)
    subprocess.run(["cp", font, prefix / "drive_c/windows/Fonts"], check=True)

    def end():
        subprocess.run(["wineserver", "--kill"], check=False)
        shell.communicate()
        server.terminate()
        server.communicate()

    return end
