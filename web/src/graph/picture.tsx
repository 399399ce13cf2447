import { Maximize, Minus, Plus } from "lucide-react";
import { useMemo, useState } from "react";
import { Link } from "wouter";
import { distinct } from "../../../src/model/collections.js";
import type { GraphNode, GraphView } from "../../../src/model/views.js";
import { oneLine } from "../../../src/text/lines.js";
import { CATEGORY_ICONS } from "../parts/labels.js";
import { namespaceOf, placeOf } from "../routes.js";
import { BOX, LABEL_LENGTH, type Layout, layOut, type Placed } from "./layout.js";
import { useCamera } from "./use-camera.js";

const COLOURS = 8;

export function Picture({ graph, hrefOf }: { graph: GraphView; hrefOf(node: GraphNode): string }) {
  const layout = useMemo(() => layOut(graph, matchMedia("(width < 700px)").matches), [graph]);
  const { frame, scene, reveal, fit, zoomIn, zoomOut } = useCamera(layout);
  const [pointedAt, point] = useState<string>();
  const active = layout.nodes.find(({ id }) => id === pointedAt);
  const touching = layout.edges.filter(({ source, target }) => source === active || target === active);
  const near = new Set(touching.flatMap(({ source, target }) => [source, target]));
  const groups = distinct(layout.nodes.map(({ group }) => group));
  const heaviest = Math.max(4, ...layout.edges.map(({ weight }) => weight));
  const relations = distinct(touching.map(({ rel }) => rel.replaceAll("_", " ")));

  return (
    <div className="picture">
      <svg {...frame} aria-label={`Graph of ${graph.subject.title}`} className={active && "has-active"}>
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={8}
          markerHeight={8}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 1 8 4 0 7z" />
        </marker>
        <g ref={scene}>
          {layout.edges.map((edge) => (
            <path
              key={`${edge.from} ${edge.rel} ${edge.to}`}
              className={`edge ${edge.isGuess ? "guess" : ""} ${edge.source.radius ? "free" : ""} ${touching.includes(edge) ? "near" : ""}`}
              d={curveOf(edge)}
              strokeWidth={0.6 + 3 * Math.sqrt(edge.weight / heaviest) * (edge.source.radius ? 1 : 0.4)}
            />
          ))}
          {layout.nodes.map((node) => (
            <Link
              key={node.id}
              href={hrefOf(node)}
              aria-label={node.title}
              className={`node colour-${groups.indexOf(node.group) % COLOURS} ${node === active || near.has(node) ? "near" : ""}`}
              onPointerEnter={() => point(node.id)}
              onPointerLeave={() => point(undefined)}
              onFocus={() => {
                point(node.id);
                reveal(node);
              }}
              onBlur={() => point(undefined)}
            >
              <Shape node={node} />
            </Link>
          ))}
        </g>
      </svg>
      {active && (
        <div className="about card">
          <b>{active.title}</b>
          <code>{namespaceOf(active.id) + placeOf(active.id)}</code>
          <p>{oneLine(active.summary, 200)}</p>
          <p className="quiet">
            {[...relations, ...(active.isTest ? ["test"] : []), ...(active.draft ? ["draft"] : [])].join(" · ")}
          </p>
        </div>
      )}
      <div className="zoom card">
        <button type="button" className="icon" aria-label="Zoom in" onClick={zoomIn}>
          <Plus />
        </button>
        <button type="button" className="icon" aria-label="Zoom out" onClick={zoomOut}>
          <Minus />
        </button>
        <button type="button" className="icon" aria-label="Fit the graph" onClick={fit}>
          <Maximize />
        </button>
      </div>
    </div>
  );
}

function Shape({ node: { x, y, radius, title, category, layer, isTest, draft } }: { node: Placed }) {
  const Icon = CATEGORY_ICONS[category];
  const look = `${layer === 0 ? "subject" : ""} ${isTest ? "is-test" : ""} ${draft ? "is-draft" : ""}`;
  return (
    <g transform={`translate(${x} ${y})`} className={look}>
      {radius ? (
        <>
          <circle r={radius} />
          <text y={radius + 14} textAnchor="middle">
            {oneLine(title, LABEL_LENGTH.disc)}
          </text>
        </>
      ) : (
        <>
          <rect x={-BOX.width / 2} y={-BOX.height / 2} {...BOX} rx={7} />
          <Icon className={`kind ${category}`} x={9 - BOX.width / 2} y={-7} size={14} />
          <text x={30 - BOX.width / 2} y={4.5}>
            {shortened(title, category === "symbol" || category === "module")}
          </text>
        </>
      )}
    </g>
  );
}

/** Code is known by the end of its name. */
function shortened(title: string, keepsEnd: boolean): string {
  const isLong = title.length > LABEL_LENGTH.box;
  return isLong && keepsEnd ? `…${title.slice(1 - LABEL_LENGTH.box)}` : oneLine(title, LABEL_LENGTH.box);
}

function curveOf({ source, target }: Layout["edges"][number]): string {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  if (target.radius) {
    const share = 1 - (target.radius + 2) / (Math.hypot(dx, dy) || 1);
    // Bent a little, so that the edges of two nodes that use each other lie apart.
    const bend = `${source.x + dx / 2 - dy / 12} ${source.y + dy / 2 + dx / 12}`;
    return `M${source.x} ${source.y}Q${bend} ${source.x + dx * share} ${source.y + dy * share}`;
  }
  if (Math.abs(dx) < BOX.width) {
    const [from, to] = [source.x - BOX.width / 2, target.x - BOX.width / 2];
    const gutter = Math.min(from, to) - 22;
    return `M${from} ${source.y}C${gutter} ${source.y} ${gutter} ${target.y} ${to} ${target.y}`;
  }
  const side = (Math.sign(dx) * BOX.width) / 2;
  const middle = source.x + dx / 2;
  return `M${source.x + side} ${source.y}C${middle} ${source.y} ${middle} ${target.y} ${target.x - side} ${target.y}`;
}
