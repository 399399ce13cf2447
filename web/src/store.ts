import { useSyncExternalStore } from "react";

/** A value that outlives the components that show it. */
export class Store<Value> {
  private readonly listeners = new Set<() => void>();
  protected value: Value;

  constructor(value: Value) {
    this.value = value;
  }

  readonly get = (): Value => this.value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(value: Value): void {
    this.show(value);
  }

  /** Changes the value for this tab only. */
  show(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }
}

/** One that also survives a reload, and follows other tabs. Without storage, or with it full, it lasts for the visit. */
export class KeptStore<Value> extends Store<Value> {
  private readonly key: string;
  private readonly area: "localStorage" | "sessionStorage";

  constructor(name: string, fallback: Value, area: KeptStore<Value>["area"] = "localStorage") {
    super(fallback);
    this.area = area;
    this.key = `wikiplane.${name}`;
    const load = (): Value => attempt(() => JSON.parse(window[area].getItem(this.key) ?? "null")) ?? fallback;
    this.value = load();
    addEventListener("storage", ({ key }) => key === this.key && this.show(load()));
  }

  override set(value: Value): void {
    attempt(() => window[this.area].setItem(this.key, JSON.stringify(value)));
    this.show(value);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
