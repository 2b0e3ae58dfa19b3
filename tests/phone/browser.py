"""Chromium as a small phone, on local files only."""

import os
import shutil

from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
WIDTH, HEIGHT = 360, 720
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Phone:
    def __init__(self):
        options = ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in ["--headless", "--disable-gpu", "--no-first-run", "--disable-dev-shm-usage", *OFFLINE]:
            options.add_argument(flag)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = Chrome(options, ChromeService(DRIVER))
        self.tell("Emulation.setDeviceMetricsOverride", width=WIDTH, height=HEIGHT, deviceScaleFactor=1, mobile=True)

    def tell(self, command, **values):
        return self.driver.execute_cdp_cmd(command, values)

    def open(self, path, scripts=True, dark=False):
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.tell("Emulation.setEmulatedMedia", features=[scheme])
        self.tell("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.driver.get("about:blank")
        self.driver.get(path.as_uri())
        self.tell("Emulation.setScriptExecutionDisabled", value=False)  # the page's own has missed its turn

    def ask(self, script, *values):
        return self.driver.execute_script(f"return {script}", *values)

    def reload(self):
        self.driver.refresh()

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, words):
        """The controls on show whose name, or else whose text, starts with the words."""
        controls = "[...document.querySelectorAll('a, button, summary, input, label')]"
        name = "(one.ariaLabel ?? one.innerText).replace(/^[^\\p{L}\\p{N}]+/u, '')"
        return self.ask(f"{controls}.filter(one => one.checkVisibility() && {name}.startsWith(arguments[0]))", words)

    def tap(self, words, place=0):
        """With a real pointer, so it fails on a control that is covered."""
        control = self.find(words)[place]
        self.ask("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()

    @property
    def text(self):
        return self.ask("document.body.innerText")

    @property
    def message(self):
        return self.ask("document.querySelector('textarea')?.value")

    @property
    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    @property
    def fits(self):
        return self.ask("document.documentElement.scrollWidth") <= WIDTH
