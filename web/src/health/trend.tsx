import type { EvalReport } from "../../../src/model/eval.js";
import { When } from "../parts/labels.js";
import { Message } from "../parts/states.js";

/** Each is out of 100. */
const SERIES: [name: string, valueOf: (report: EvalReport) => number | undefined][] = [
  ["Health", ({ health }) => health.score],
  ["Citation coverage", ({ citationCoverage }) => citationCoverage.coveragePercent],
  ["Citation precision", ({ citationCoverage }) => citationCoverage.precisionPercent],
  ["Citation support", ({ citationSupport }) => citationSupport && citationSupport.meanScore * 50],
];

export function Trend({ reports }: { reports: EvalReport[] }) {
  const [first, last] = [reports[0], reports.at(-1)];
  if (!first || !last) {
    return (
      <p>
        <Message text="No score is on record yet. Each run of `wikiplane eval` adds a point." />
      </p>
    );
  }
  const series = SERIES.map(([name, read]) => ({
    name,
    points: reports.flatMap((report, at) => {
      const value = read(report);
      return value === undefined ? [] : { at, value: Math.round(value), time: report.timestamp };
    }),
  })).filter(({ points }) => points.length > 0);
  const lowest = Math.min(...series.flatMap(({ points }) => points.map(({ value }) => value)));
  const floor = Math.max(0, Math.min(80, Math.floor((lowest - 1) / 20) * 20));
  // In percentages, so that the chart fits any width without stretching its text.
  const x = (at: number): string => `${reports.length === 1 ? 50 : (100 * at) / (reports.length - 1)}%`;
  const y = (value: number): string => `${(100 * (100 - value)) / (100 - floor)}%`;
  const inWords = series
    .map(({ name, points }) => `${name}: ${points.map(({ value }) => value).join(", ")}`)
    .join(". ");
  return (
    <figure className="trend">
      <figcaption className="row">
        {series.map(({ name, points }, colour) => {
          const [now = 0, before = now] = [points.at(-1)?.value, points.at(-2)?.value];
          return (
            <span key={name} className={`series-${colour}`}>
              {name} <b>{now}</b> {now !== before && `(${now > before ? "+" : "−"}${Math.abs(now - before)})`}
            </span>
          );
        })}
      </figcaption>
      <svg role="img" aria-label={inWords}>
        {[floor, (floor + 100) / 2, 100].map((value) => (
          <g key={value} className="level">
            <line x1="0" x2="100%" y1={y(value)} y2={y(value)} />
            <text x={-12} y={y(value)} dy={4} textAnchor="end">
              {value}
            </text>
          </g>
        ))}
        {series.map(({ name, points }, colour) =>
          points.map(({ at, value, time }, place) => {
            const before = points[place - 1];
            return (
              <g key={name + at} className={`series-${colour}`}>
                {before && <line x1={x(before.at)} y1={y(before.value)} x2={x(at)} y2={y(value)} />}
                <circle cx={x(at)} cy={y(value)} r={3.5}>
                  <title>{`${name}: ${value}, ${new Date(time).toLocaleString()}`}</title>
                </circle>
              </g>
            );
          }),
        )}
      </svg>
      <div className="dates">
        <When time={first.timestamp} />
        {reports.length > 1 && <When time={last.timestamp} />}
      </div>
    </figure>
  );
}
