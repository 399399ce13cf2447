import { useQueryClient } from "@tanstack/react-query";
import { Compass, Keyboard, Monitor, Moon, Sun, Unplug } from "lucide-react";
import { Suspense, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";
import icon from "../../icon.svg";
import { call, isServerAway, useCall } from "../api.js";
import { Empty, Loading } from "../parts/states.js";
import { graphHref, pageHref, useSubject } from "../routes.js";
import { useStore } from "../store.js";
import "../styles/shell.css";
import { Boundary } from "./boundary.js";
import { ShortcutHelp, useShortcuts } from "./shortcuts.js";
import { THEMES, theme } from "./theme.js";
import { VIEWS } from "./views.js";

const RECONNECT_MS = 2000;

export function App() {
  const [path] = useLocation();
  const view = VIEWS.find((each) => each.path === `/${path.split("/")[1]}`);
  const project = useCall("project", {}).data;
  const hrefOf = useViewHrefs(view?.path);
  const help = useRef<HTMLDialogElement>(null);
  useShortcuts(hrefOf, help);

  return (
    <>
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="top">
        <Link href="/" className="brand">
          <img src={icon} alt="" width={22} height={22} />
          <span>{project?.name ?? "wikiplane"}</span>
        </Link>
        <nav aria-label="Views">
          {VIEWS.map(({ name, path: own, icon: Icon }) => (
            <Link key={name} href={hrefOf(own)} aria-current={own === view?.path ? "page" : undefined}>
              <Icon />
              <span>{name}</span>
              {own === "/review" && !!project?.pendingReviews && <b className="count">{project.pendingReviews}</b>}
            </Link>
          ))}
        </nav>
        <button
          type="button"
          className="icon"
          aria-label="Keyboard shortcuts"
          onClick={() => help.current?.showModal()}
        >
          <Keyboard />
        </button>
        <ThemeSwitch />
      </header>
      <AwayNotice />
      <main id="main" tabIndex={-1}>
        <Boundary key={view?.path}>
          <Suspense fallback={<Loading />}>
            {view ? (
              <view.component />
            ) : (
              <Empty icon={Compass} title="There is nothing at this address">
                <Link href="/">Search the project</Link>
              </Empty>
            )}
          </Suspense>
        </Boundary>
      </main>
      <ShortcutHelp ref={help} />
    </>
  );
}

/** Read and Graph are two sides of one page, so each opens on what the other last showed. */
function useViewHrefs(current: string | undefined): (path: string) => string {
  const subject = useSubject();
  const [last, setLast] = useState("");
  if ((current === "/page" || current === "/graph") && subject !== last) setLast(subject);
  return (path) => {
    if (last === "" || path === current) return path;
    return path === "/page" ? pageHref(last) : path === "/graph" ? graphHref(last) : path;
  };
}

function ThemeSwitch() {
  const chosen = useStore(theme);
  const next = THEMES[(THEMES.indexOf(chosen) + 1) % THEMES.length] ?? "system";
  const Icon = chosen === "light" ? Sun : chosen === "dark" ? Moon : Monitor;
  const label = `Theme: ${chosen}. Switch to ${next}`;
  return (
    <button type="button" className="icon" aria-label={label} title={label} onClick={() => theme.set(next)}>
      <Icon />
    </button>
  );
}

function AwayNotice() {
  const isAway = useStore(isServerAway);
  const client = useQueryClient();
  useEffect(() => {
    if (!isAway) return;
    const timer = setInterval(() => call("project", {}).catch(() => {}), RECONNECT_MS);
    return () => {
      clearInterval(timer);
      void client.invalidateQueries();
    };
  }, [isAway, client]);
  return (
    isAway && (
      <p className="away" role="alert">
        <Unplug />
        <span>
          The server has stopped. Run <code>wikiplane ui --port {location.port}</code> and this page will reconnect.
        </span>
      </p>
    )
  );
}
