import type { Span } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import type { RelatedPlace } from '../../rule.ts';

const MOST_RELATED = 20;

/** For a finding that is made once for a file, at the first of these spans. */
export function laterPlaces(file: TextFile, spans: readonly Span[]): RelatedPlace[] {
  return spans.slice(1, MOST_RELATED + 1).map((span) => ({ file, span, message: 'Also here' }));
}

/** ` (and 2 more)`, or nothing. */
export function andMore(spans: readonly Span[]): string {
  return spans.length > 1 ? ` (and ${spans.length - 1} more)` : '';
}
