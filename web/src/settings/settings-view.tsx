import { ask } from "../ask/stream.js";
import { Unlocked } from "../parts/locked.js";
import { useTitle } from "../parts/states.js";
import { Settings } from "./settings.js";

export default function SettingsView() {
  useTitle("Settings");
  return (
    <Unlocked>
      <Settings
        title="Settings"
        about={
          <>
            Ask and <code>wikiplane bridge</code> share these. They are kept in your own folder, not in the project.
            With no runtime here, Ask uses the model of <code>wikiplane ask</code>.
          </>
        }
        isBridge={false}
        tryQuestion={(question) => ask({ question, history: [], usesModel: true, usesProject: true })}
      />
    </Unlocked>
  );
}
