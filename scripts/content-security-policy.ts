import type { Plugin } from 'vite';

/** The hub redirects its downloads to other hosts under these two domains. */
const HUB = 'https://huggingface.co https://*.huggingface.co https://*.hf.co';

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // Workers start from blobs, because only then do they inherit this policy. The blobs import our own scripts.
  "worker-src 'self' blob:",
  `connect-src 'self' ${HUB}`,
  // Plots and typeset formulas carry inline styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Puts the policy in the page itself, so that it holds on any static host. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: 'content-security-policy',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
    ],
  };
}
