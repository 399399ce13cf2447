import { App } from "./shell/app.js";
import { mount } from "./shell/mount.js";

mount(<App />);
