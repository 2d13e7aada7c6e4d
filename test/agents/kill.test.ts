import { expect, test } from 'vitest';
import { killAtRandomPoints } from '../conversation/kill.ts';

test(
  'killed at 200 random points, the conversation reopens with every synced record',
  { timeout: 1_200_000 },
  async () => {
    const lastTypes = await killAtRandomPoints(200, 2027);
    const counts = Object.fromEntries(
      [...new Set(lastTypes)].map((type) => [type, lastTypes.filter((each) => each === type).length]),
    );
    console.info('The last record at each kill:', counts);
    // The points are spread over the turn, not all before or after it.
    expect(Object.keys(counts)).toEqual(expect.arrayContaining(['prompt', 'reply', 'call', 'result', 'end']));
  },
);
