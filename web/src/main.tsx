import { Router } from "wouter";
import { visit } from "./routes.js";
import { App } from "./shell/app.js";
import { mount } from "./shell/mount.js";

mount(
  <Router aroundNav={(_, href, options) => visit(href, options)}>
    <App />
  </Router>,
);
