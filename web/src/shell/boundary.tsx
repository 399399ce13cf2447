import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Empty } from "../parts/states.js";

/** Keeps the shell alive when a view fails, as it does if its code is asked of a server that has stopped. */
export class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <Empty icon={TriangleAlert} title="This view could not be shown">
        <p>
          Check that <code>wikiplane ui</code> is still running, and then reload.
        </p>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Empty>
    );
  }
}
