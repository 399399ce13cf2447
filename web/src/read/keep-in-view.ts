/** Scrolls a list to one of its rows. Unlike `scrollIntoView`, this leaves the page itself where it is. */
export function keepInView(row: Element | null | undefined, list: Element | null | undefined): void {
  if (!row || !list) return;
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
}
