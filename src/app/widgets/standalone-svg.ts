/** A drawn plot as a file that needs none of the page's styles. */
export function standaloneSvg(drawn: Element): string {
  const { color, fontFamily } = getComputedStyle(drawn);
  const probe = drawn.appendChild(document.createElementNS(drawn.namespaceURI, 'g')) as SVGElement;
  const resolve = (variable: string): string => {
    probe.style.color = variable;
    return getComputedStyle(probe).color;
  };
  const copy = drawn.cloneNode(true) as SVGElement;
  // Plot's style sheet is for a page, and some drawing programs fail on it.
  for (const unwanted of copy.querySelectorAll('style, [aria-label=tip]')) unwanted.remove();
  copy.insertAdjacentHTML('afterbegin', '<rect width="100%" height="100%" fill="var(--surface)"/>');
  Object.assign(copy.style, { color, fontFamily });
  // Plot numbers its markers by all that the page has drawn, and the same plot must give the same file.
  const markers = Array.from(copy.querySelectorAll('marker'), ({ id }) => id);
  const renumber = (id: string): string => `marker-${markers.indexOf(id)}`;
  // Only in attributes: the text between the tags may be a user's.
  for (const element of [copy, ...copy.querySelectorAll('*')])
    for (const attribute of element.attributes)
      attribute.value = attribute.value.replace(/var\(--[\w-]+\)/g, resolve).replace(/plot-marker-\d+/, renumber);
  probe.remove();
  return new XMLSerializer().serializeToString(copy);
}
