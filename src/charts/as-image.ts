/** A drawn plot is one image with one label. Plot also labels its groups, which ARIA does not allow. */
export function describeAsImage(svg: Element): void {
  svg.setAttribute('role', 'img');
  for (const group of svg.querySelectorAll('g[aria-label]')) group.setAttribute('aria-hidden', 'true');
}
