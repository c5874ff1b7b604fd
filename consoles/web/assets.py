"""Where the pages and their fonts are, and how the gateway and the crowd's worker serve them."""

from pathlib import Path

PAGES = Path(__file__).parent / "pages"
FONTS = ("atkinson_hyperlegible", "barlow", "barlow_condensed", "bitter", "fredoka", "kalam")
TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
"""Windows' registry may say otherwise, and a browser would then refuse the page."""
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
