"""`make build`: assemble the site into the folder named on the command line."""

import sys
from pathlib import Path

from chancery.publish.assemble.site import assemble
from chancery.publish.errors import PublishError
from chancery.publish.folder import write_site

try:
    write_site(assemble(), Path(sys.argv[1]))
except PublishError as error:
    sys.exit(str(error))
