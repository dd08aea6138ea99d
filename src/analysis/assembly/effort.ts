// How much work the search does. It is counted in steps, so that no result depends on the machine's speed.

/** Each walk's freedom, and its length as a multiple of the first's. They end early once the forms are good. */
export const ROUNDS = [
  [0.02, 1],
  [0.05, 1],
  [0.03, 2],
  [0.1, 2],
  [0.02, 4],
  [0.05, 4],
  [0.3, 2],
  [0.04, 8],
  [0.1, 8],
  [0.05, 4],
  [0.03, 4],
];
export const QUICK_ROUNDS = 3;
/** They also end after this many in a row have each gained less than this in merit. */
export const [PATIENCE, GAIN] = [5, 0.001];
export const STEPS = { least: 100_000, perPlace: 500, most: 1_500_000, perExchange: 200 };
/** Forms that meet every aim, with this share of the bound on their information, are good. */
export const GOOD = 0.99;
/** In columns: the programmes that are solved whole in any search, in a full one, and when nothing else finds forms. */
export const WHOLE = { tiny: 36, always: 80, small: 200, most: 8000 };
/** Until there are any forms, information counts for this much less. */
export const URGENCY = 10;
export const EFFORT = { nodes: 3000, iterations: 20_000 };
export const MOST_SOLVES = 15;
/** Forms that overrun in simulation are sought again, under a tighter budget, up to this many times. */
export const RETRIES = 4;
/** When the quickest items are over the budget by no more than this share, another arrangement of them may still do. */
export const NEAR_MISS = 0.025;
