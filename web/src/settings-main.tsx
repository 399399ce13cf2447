import { mount } from "./shell/mount.js";

mount(<main />);
