// Share, for the open project as it is now.

import { droppedAddress, setDroppedFiles } from "../runtime/dropped.js";
import { share } from "../ui/share.js";
import { readSource } from "../ui/source.js";
import { attempt } from "./notes.js";
import { playableProject } from "./project.js";

// Not the project's own name, which may have come from a file with a pupil's name in it.
const SCRIPT = "game.py";

export const shareProject = () =>
  attempt(async () => {
    const { script, files } = await playableProject();
    setDroppedFiles(
      new Map([...files].map(([name, data]) => [name === script ? SCRIPT : name, data])),
    );
    const query = { game: "own", script: droppedAddress(SCRIPT) };
    const { title, addresses } = await readSource(query);
    share({ page: "index.html", title, query, files: addresses });
  });
