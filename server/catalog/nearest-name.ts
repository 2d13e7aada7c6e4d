import { distance } from 'fastest-levenshtein';

/** The candidate that `word` is most likely a slip for, if any is close enough. */
export function nearestName(word: string, candidates: Iterable<string>): string | undefined {
  const folded = word.toLowerCase();
  let nearest: string | undefined;
  let bound = (word.length < 4 ? 0 : word.length < 6 ? 1 : word.length < 12 ? 2 : 3) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bound) continue;
    const edits = distance(folded, candidate.toLowerCase());
    if (edits < bound) [nearest, bound] = [candidate, edits];
  }
  return nearest;
}
