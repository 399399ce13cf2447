import { BridgePrefix } from "./settings/bridge-api.js";
import { BridgePage } from "./settings/bridge-page.js";
import { mount } from "./shell/mount.js";

mount(
  <BridgePrefix value="">
    <main>
      <BridgePage />
    </main>
  </BridgePrefix>,
);
