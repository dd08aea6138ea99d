import { itemsLayout } from './items';
import type { Layout } from './layout';
import { longLayout } from './long';
import { wideLayout } from './wide';

/** The first that recognises a sheet reads it, so the most particular come first. */
export const LAYOUTS: Layout[] = [longLayout, itemsLayout, wideLayout];
