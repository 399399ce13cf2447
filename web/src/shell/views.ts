import { BookOpen, type LucideIcon, Search, Waypoints } from "lucide-react";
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
];
