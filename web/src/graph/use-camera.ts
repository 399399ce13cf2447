import { type KeyboardEvent, type PointerEvent, useCallback, useEffect, useLayoutEffect, useRef } from "react";
import type { Layout } from "./layout.js";

const SCALE = { least: 0.15, most: 4, leastFitted: 0.75, mostFitted: 1.15, step: 1.25 };
const PAN_STEP = 60;
const REST_MS = 200;

/** Pans and zooms by setting one transform, so that moving renders nothing. */
export function useCamera({ bounds }: Layout) {
  const frame = useRef<SVGSVGElement>(null);
  const scene = useRef<SVGGElement>(null);
  const resting = useRef(0);
  const camera = useRef({ x: 0, y: 0, scale: 1 });

  const move = useCallback((x: number, y: number, scale: number): void => {
    camera.current = { x, y, scale };
    const style = scene.current?.style;
    if (!style) return;
    // While it moves, the browser may shift the picture as it was last drawn. At rest it is drawn sharp again.
    Object.assign(style, { transform: `translate(${x}px, ${y}px) scale(${scale})`, willChange: "transform" });
    clearTimeout(resting.current);
    resting.current = setTimeout(() => style.removeProperty("will-change"), REST_MS);
  }, []);
  const pan = (dx: number, dy: number): void =>
    move(camera.current.x + dx, camera.current.y + dy, camera.current.scale);

  /** Unless `isWhole`, labels stay readable, and what does not fit is left to panning. */
  const fit = useCallback(
    (isWhole = true): void => {
      const { clientWidth: width = 0, clientHeight: height = 0 } = frame.current ?? {};
      const whole = Math.min(SCALE.mostFitted, width / bounds.width, height / bounds.height);
      const scale = Math.max(whole, isWhole ? SCALE.least : SCALE.leastFitted);
      // What fits is centred. Of what does not, the middle of the picture shows, with no gap at either edge.
      const offset = (room: number, start: number, length: number): number =>
        length * scale <= room
          ? room / 2 - (start + length / 2) * scale
          : Math.max(room - (start + length) * scale, Math.min(-start * scale, room / 2));
      move(offset(width, bounds.x, bounds.width), offset(height, bounds.y, bounds.height), scale);
    },
    [bounds, move],
  );

  const zoom = useCallback(
    (factor: number, at?: { clientX: number; clientY: number }): void => {
      const { left = 0, top = 0, width = 0, height = 0 } = frame.current?.getBoundingClientRect() ?? {};
      const [pivotX, pivotY] = at ? [at.clientX - left, at.clientY - top] : [width / 2, height / 2];
      const { x, y, scale } = camera.current;
      const change = Math.max(SCALE.least, Math.min(SCALE.most, scale * factor)) / scale;
      move(pivotX - (pivotX - x) * change, pivotY - (pivotY - y) * change, scale * change);
    },
    [move],
  );

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => fit(false));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [fit]);

  useEffect(() => {
    const svg = frame.current;
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), event);
    };
    // React's own listener is passive, and could not keep the page from zooming too.
    svg?.addEventListener("wheel", onWheel, { passive: false });
    return () => svg?.removeEventListener("wheel", onWheel);
  }, [zoom]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = {
      ArrowLeft: () => pan(PAN_STEP, 0),
      ArrowRight: () => pan(-PAN_STEP, 0),
      ArrowUp: () => pan(0, PAN_STEP),
      ArrowDown: () => pan(0, -PAN_STEP),
      "+": () => zoom(SCALE.step),
      "-": () => zoom(1 / SCALE.step),
      "0": () => fit(),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.target === frame.current) frame.current?.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (event.isPrimary && frame.current?.hasPointerCapture(event.pointerId)) pan(event.movementX, event.movementY);
  };
  /** Brings a node that the keyboard has reached on screen. */
  const reveal = ({ x, y }: { x: number; y: number }): void => {
    const { clientWidth: width = 0, clientHeight: height = 0 } = frame.current ?? {};
    const [left, top] = [camera.current.x + x * camera.current.scale, camera.current.y + y * camera.current.scale];
    if (left < 0 || left > width || top < 0 || top > height) pan(width / 2 - left, height / 2 - top);
  };
  return {
    frame: { ref: frame, onKeyDown, onPointerDown, onPointerMove },
    scene,
    reveal,
    fit: () => fit(),
    zoomIn: () => zoom(SCALE.step),
    zoomOut: () => zoom(1 / SCALE.step),
  };
}
