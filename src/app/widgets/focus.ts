// Where the keyboard's focus goes when the page changes under it.

/** A new view's title, or a part that opens within a view and says so. */
const ARRIVALS = 'h1, [data-arrival]';

/**
 * Focus goes to whatever arrives in `main`. If its holder is removed, hidden or disabled, it waits on the nearest
 * heading, and goes back if the holder does.
 */
export function guideFocus(main: HTMLElement): () => void {
  const seen = new WeakSet(main.querySelectorAll(ARRIVALS));
  /** The last holder, and what was around it then. */
  let trail: HTMLElement[] = [];
  let standIn: HTMLElement | null = null;

  function remember(event: FocusEvent): void {
    if (event.target === standIn) return;
    [trail, standIn] = [event.composedPath().filter((node) => node instanceof HTMLElement), null];
  }

  function settle(): void {
    const present = [...main.querySelectorAll<HTMLElement>(ARRIVALS)];
    const arrived = present.filter((element) => !seen.has(element));
    for (const element of arrived) seen.add(element);
    if (arrived.length > 0)
      return focusOn([...arrived, ...present].find(({ dataset }) => 'arrival' in dataset) ?? arrived[0]);
    if (trail.length === 0) return;
    if (isUsable(trail[0])) {
      if (document.activeElement === standIn) focusOn(trail[0]);
    } else if (!standIn || !isUsable(standIn)) {
      const headings = trail.flatMap((around) => (around.isConnected ? headingIn(around) : []));
      standIn = headings[0] ?? null;
      if (standIn) focusOn(standIn);
    }
  }

  const observer = new MutationObserver(settle);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled', 'data-arrival'] });
  document.addEventListener('focusin', remember);
  return () => {
    observer.disconnect();
    document.removeEventListener('focusin', remember);
  };
}

/** It need not be a control. The page moves under a mouse only to show what was opened. */
export function focusOn(element: HTMLElement): void {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  if (element.matches(':focus-visible, [data-arrival]')) element.scrollIntoView({ block: 'nearest' });
}

/** Makes a box a stop for Tab while it has something to scroll to. */
export function reachable(box: HTMLElement): () => void {
  const observer = new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
    else box.removeAttribute('tabindex');
  });
  for (const element of [box, ...box.children]) observer.observe(element);
  return () => observer.disconnect();
}

const isUsable = (element: HTMLElement): boolean => element.checkVisibility() && !element.matches(':disabled');

const headingIn = (around: HTMLElement): HTMLElement | never[] =>
  [...around.querySelectorAll<HTMLElement>('h1, h2')].find(isUsable) ?? [];
