import { WikiplaneError } from "../../model/errors.js";
import type { GraphView } from "../../model/views.js";
import { blastRadius } from "../../retrieve/blast.js";
import { taggedWith } from "../../retrieve/neighbours.js";
import { tagWithId } from "../../retrieve/tags.js";
import { requireTarget, targetId } from "../../retrieve/targets.js";
import { connectionOf, connectionsOf } from "../../retrieve/views/connections.js";
import { overviewPicture } from "../../retrieve/views/overview.js";
import { blastPicture, neighbourhoodPicture } from "../../retrieve/views/pictures.js";
import { refOf, targetRef } from "../../retrieve/views/refs.js";
import { page, related } from "../federated.js";
import { ALL_USES, checkWalk } from "../symbols.js";
import type { Workspace } from "../workspace.js";
import { readAt } from "./locate.js";

export interface GraphInput {
  id: string;
  /** What depends on the page, in place of its neighbours. A folder is always drawn as an overview. */
  blast?: boolean;
  depth?: number;
}

export function viewGraph(workspace: Workspace, input: GraphInput): Promise<GraphView> {
  const { options, limit } = checkWalk({ depth: input.depth }, ALL_USES, 2);
  const ofServer = async (): Promise<GraphView> =>
    neighbourhoodPicture(refOf(await page(workspace, input)), (await related(workspace, input)).map(connectionOf));
  return readAt(
    workspace,
    input.id,
    async ({ plane, id, notesFolder }) => {
      const tag = await tagWithId(plane, id);
      if (tag) return neighbourhoodPicture(refOf(tag.stub), taggedWith(tag).map(connectionOf));
      const target = await requireTarget(plane, id);
      if (target.kind === "folder") return overviewPicture(plane, target.path, target.files);
      const subject = targetRef(target);
      if (!input.blast) return neighbourhoodPicture(subject, await connectionsOf(plane, target, notesFolder));
      const blast = await blastRadius(plane, targetId(target), options, limit, notesFolder);
      if (blast.status === "found") return blastPicture(subject, blast);
      throw new WikiplaneError("usage", `The dependents of ${subject.title} are not known.`, blast.notes.join(" "));
    },
    ofServer,
  );
}
