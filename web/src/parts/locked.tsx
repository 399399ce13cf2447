import { LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import { useAccess } from "../api.js";
import { Empty, Loading } from "./states.js";

/** For a view that is of no use without the token. */
export function Unlocked({ children }: { children: ReactNode }) {
  const hasAccess = useAccess();
  if (hasAccess === undefined) return <Loading />;
  if (hasAccess) return children;
  return (
    <Empty icon={LockKeyhole} title="This tab may only read">
      <p>
        Open the link that <code>wikiplane ui</code> printed. It holds the token that lets a browser ask questions and
        change settings.
      </p>
    </Empty>
  );
}
