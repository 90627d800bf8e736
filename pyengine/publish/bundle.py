"""Exports an offer as one HTML file, as a SCORM zip, or as a site of one page.

`bundle` first fetches everything that the page needs from the site. `single_file` then puts all of
it inside the page, and `scorm_zip` puts it beside the page in a zip.
"""

import io
import json
import re
import zipfile
from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, urlencode
from zlib import compress, crc32

from pyengine.errors import InputError
from pyengine.level.site import Site
from pyengine.publish.level_runs import without_runs
from pyengine.publish.offer import Grading, Offer, gather

NOTICES = ("LICENSE.txt", "THIRD-PARTY-NOTICES.txt")
SERVICE_WORKER = "offline.js"
SPECIAL = re.compile(r'[\x00-\x1f"#%&<]')  # in a data: URL, or in the attribute that holds it
MAX_PLAIN_JSON = 10_000  # bytes

LINKED = re.compile(r'(?<=[ ]src=")assets/[^"]+|(?<=[ ]href=")assets/[^"]+')  # in a page
STYLED = re.compile(r'url\("\./([^"]+)"\)')  # in a style sheet
HOME_PICTURE = re.compile(r"#home \.\w+\{--picture:[^}]*\}")  # an export has no home page
CONTENTS = re.compile(r'id="contents">(.*?)</script>')

MEDIA_TYPES = {
    ".css": "text/css;charset=utf-8",
    ".js": "text/javascript;charset=utf-8",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}

MAX_LEVELS = 100  # so that their marks and results fit in SCORM's 4,096 characters
MAX_TITLE = 200  # characters, in the SCORM schema
NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

# It gives no adlcp:masteryscore. With one, Moodle overrules the game's own status whenever a pupil
# leaves, and fails a campaign that is only half played.
SCORM_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="pyengine-{identity}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{title}</title>
      <item identifier="item" identifierref="game" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="game" type="webcontent" adlcp:scormtype="sco" href="index.html">
{files}
    </resource>
  </resources>
</manifest>
"""


class Bundle(NamedTuple):
    offer: Offer
    page: str
    assets: dict[str, bytes]  # scripts, styles, fonts and pictures, by address
    parts: dict[str, bytes]  # the runtime
    notices: dict[str, bytes]

    def exported_page(self, flags: Mapping[str, object], embedded: Mapping[str, bytes]) -> str:
        """The page, opening on the offer, with files inside it for js/runtime/files.js to find."""
        flags = {"query": urlencode(self.offer.query), **flags}
        added = "".join(f' data-{name}="{escape(str(value))}"' for name, value in flags.items())
        elements = "".join(_file_element(address, data) for address, data in embedded.items())
        top, _, rest = re.sub(r' data-query="[^"]*"', "", self.page).partition("<title>")
        body = rest.partition("</title>")[2].partition("</body>")[0]
        return (
            f"{top.replace('<html', f'<html{added}', 1)}<title>{escape(self.offer.title)}</title>"
            f"{body}{elements}</body>\n</html>\n"
        )


def _file_element(address: str, data: bytes) -> str:
    """A large level is compressed, to about a tenth."""
    is_deflated = address.endswith(".json") and len(data) > MAX_PLAIN_JSON
    attributes = f'data-file="{escape(address)}"{" data-deflated" * is_deflated}'
    text = b64encode(compress(data) if is_deflated else data).decode()
    return f'<script type="text/plain" {attributes}>{text}</script>\n'


async def bundle(offer: Offer, site: Site) -> Bundle:
    page = (await site.fetch(offer.page)).decode()
    if not (contents := CONTENTS.search(page)):
        raise _damaged(offer.page)
    assets = await gather(LINKED.findall(page), site)
    for sheet in [data.decode() for address, data in assets.items() if address.endswith(".css")]:
        assets |= await gather((f"assets/{name}" for name in STYLED.findall(sheet)), site)

    listed = json.loads(contents[1])
    known, exported = listed["parts"], listed["exportedParts"]  # from web/build/library.py
    names = exported[listed["page"]] + (exported["own"] if offer.query.get("game") == "own" else [])
    names += [name for name in known if name.startswith("messages-")]  # in every language
    sizes = {known[name]["url"]: known[name]["size"] for name in names}
    parts = await gather(sizes, site)
    for address, data in parts.items():
        if len(data) != sizes[address]:
            raise _damaged(address)
    return Bundle(offer, page, assets, parts, await gather(NOTICES, site))


def _damaged(address: str) -> InputError:
    return InputError(
        "{address}: it did not arrive whole. Check whether a web filter blocks it.", address=address
    )


def single_file(bundle: Bundle) -> bytes:
    """One HTML file that plays from a double-click, with no network. Its assets are data: URLs."""

    def data_url(address: str) -> str:
        data, ending = bundle.assets[address], PurePosixPath(address).suffix
        if ending == ".css":
            sheet = HOME_PICTURE.sub("", data.decode())
            data = STYLED.sub(lambda m: f"url({data_url(f'assets/{m[1]}')})", sheet).encode()
        if ending in (".css", ".js"):  # as text, they are a quarter smaller than in base64
            text = SPECIAL.sub(lambda found: quote(found[0]), data.decode())
            return f"data:{MEDIA_TYPES[ending]},{text}"
        return f"data:{MEDIA_TYPES[ending]};base64,{b64encode(data).decode()}"

    notices = escape(b"\n\n".join(bundle.notices.values()).decode(), quote=False)
    page = LINKED.sub(lambda found: data_url(found[0]), bundle.page)
    page = page.replace("</head>", f'<template id="notices">\n{notices}</template>\n</head>')
    embedded = {**bundle.offer.files, **bundle.parts}
    page = bundle._replace(page=page).exported_page({"export": "html"}, embedded)
    return page.encode(errors="replace")


def scorm_zip(bundle: Bundle, grading: Grading) -> bytes:
    """A SCORM 1.2 package: a zip that an LMS unpacks, launches, and takes a score from."""
    if not bundle.offer.levels:
        raise InputError(
            "a prediction is practice and earns no score, so SCORM has nothing to send. "
            "Share it as a link or one file."
        )
    if bundle.offer.levels > MAX_LEVELS:
        raise InputError(
            "SCORM can keep the progress of {most} levels, and this has {count}. "
            "Split it into several activities.",
            most=MAX_LEVELS,
            count=bundle.offer.levels,
        )
    flags = {"export": "scorm", "pass": grading.pass_mark}
    flags |= {"target": grading.target} if grading.target else {}
    # An author's files go inside the page, so that their names cannot be a problem for an LMS.
    page = bundle.exported_page(flags, without_runs(bundle.offer.files)).encode(errors="replace")
    files = {"index.html": page, **bundle.assets, **bundle.parts, **bundle.notices}
    manifest = _manifest(bundle.offer.title, f"{crc32(page):08x}", files)
    return zipped({"imsmanifest.xml": manifest, **files})


async def one_page_site(bundle: Bundle, site: Site) -> dict[str, bytes]:
    """The files of a folder that any web host can serve."""
    page = bundle.exported_page({}, {}).encode(errors="replace")
    files = {**bundle.offer.files, **bundle.assets, **bundle.parts, **bundle.notices}
    return {"index.html": page, **files, **await gather([SERVICE_WORKER], site)}


def zipped(files: Mapping[str, bytes]) -> bytes:
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, data in files.items():
            is_compressed = name.endswith(".bin")
            method = zipfile.ZIP_STORED if is_compressed else zipfile.ZIP_DEFLATED
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16  # readable by the web server that unpacks it
            archive.writestr(entry, data, method)
    return package.getvalue()


def _manifest(title: str, identity: str, names: Iterable[str]) -> bytes:
    return SCORM_MANIFEST.format(
        identity=identity,
        title=escape(NOT_XML.sub(" ", title)[:MAX_TITLE]),
        files="\n".join(f'      <file href="{name}"/>' for name in names),
    ).encode()
