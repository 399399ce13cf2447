import { X } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useRef } from "react";

interface Props {
  /** What was clicked. The panel opens level with it, and gives the keyboard back to it. */
  mark: HTMLElement;
  title: ReactNode;
  children: ReactNode;
  onClose(): void;
}

/** A panel of evidence beside a claim. On a narrow screen it rises from the bottom. */
export function Beside({ mark, title, children, onClose }: Props) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const claim = mark.closest("p, li, td");
    claim?.classList.add("claim");
    mark.classList.add("open");
    mark.scrollIntoView({ block: "nearest" });
    panel.current?.focus({ preventScroll: true });
    return () => {
      claim?.classList.remove("claim");
      mark.classList.remove("open");
    };
  }, [mark]);
  const close = (): void => {
    mark.focus({ preventScroll: true });
    onClose();
  };
  const level = { "--level": `${mark.getBoundingClientRect().top}px` } as CSSProperties;
  return (
    <section
      ref={panel}
      className="beside card"
      aria-label="Cited lines"
      tabIndex={-1}
      style={level}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div className="card-head">
        {title}
        <button type="button" className="icon end" aria-label="Close" onClick={close}>
          <X />
        </button>
      </div>
      {children}
    </section>
  );
}
