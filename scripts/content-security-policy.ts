import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

/** The hub redirects its downloads to other hosts under these two domains. */
const HUB = 'https://huggingface.co https://*.huggingface.co https://*.hf.co';

/**
 * Some hosts serve a folder's page at its name without the slash, where relative addresses miss. One that itself took
 * the slash off would do so again, so then only the address is changed.
 */
const ADD_SLASH = `if (!/(\\/|\\/index|\\.html?)$/i.test(location.pathname)) {
  const folder = location.origin + location.pathname + '/' + location.search + location.hash;
  if (performance.getEntriesByType('navigation')[0].redirectCount) history.replaceState(null, '', folder);
  else location.replace(folder);
}`;

const POLICY = [
  "default-src 'none'",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${createHash('sha256').update(ADD_SLASH).digest('base64')}'`,
  // Workers start from blobs, because only then do they inherit this policy. The blobs import our own scripts.
  "worker-src 'self' blob:",
  `connect-src 'self' ${HUB}`,
  // Plots and typeset formulas carry inline styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "font-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Puts the policy in the page itself, so that it holds on any static host, with the one inline script that it allows. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
      { tag: 'script', children: ADD_SLASH, injectTo: 'head-prepend' },
    ],
  };
}
