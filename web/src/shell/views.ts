import {
  BookOpen,
  GitPullRequestArrow,
  HeartPulse,
  type LucideIcon,
  MessageSquare,
  Search,
  Settings,
  Waypoints,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import { SearchView } from "../search/search-view.js";

interface View {
  name: string;
  /** The first part of its addresses. */
  path: string;
  /** Opens it, after `g`. */
  key: string;
  icon: LucideIcon;
  component: ComponentType;
}

/** Search is in the first load; each of the others comes when it is first opened. */
export const VIEWS: View[] = [
  { name: "Search", path: "/", key: "s", icon: Search, component: SearchView },
  { name: "Read", path: "/page", key: "r", icon: BookOpen, component: lazy(() => import("../read/read-view.js")) },
  { name: "Graph", path: "/graph", key: "g", icon: Waypoints, component: lazy(() => import("../graph/graph-view.js")) },
  { name: "Ask", path: "/ask", key: "a", icon: MessageSquare, component: lazy(() => import("../ask/ask-view.js")) },
  {
    name: "Review",
    path: "/review",
    key: "v",
    icon: GitPullRequestArrow,
    component: lazy(() => import("../review/review-view.js")),
  },
  {
    name: "Health",
    path: "/health",
    key: "h",
    icon: HeartPulse,
    component: lazy(() => import("../health/health-view.js")),
  },
  {
    name: "Settings",
    path: "/settings",
    key: ",",
    icon: Settings,
    component: lazy(() => import("../settings/settings-view.js")),
  },
];
