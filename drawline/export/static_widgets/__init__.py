"""Figures and widgets that work without a kernel, because every control setting is rendered at build time.

kernel_extension  runs in the lesson's kernel, and displays each figure or widget as a JSON specification
outputs           executes a lesson with that extension, and removes the outputs that need a kernel
markup            converts the specifications to HTML, and bundles their JavaScript and CSS
host.js           replaces the kernel in the browser: it stores the state and switches between scenes
"""

KERNEL_EXTENSION = f"{__name__}.kernel_extension"
SPEC_MIME_TYPE = "application/vnd.drawline.static-widget+json"
