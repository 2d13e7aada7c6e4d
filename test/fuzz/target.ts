import assert from 'node:assert/strict';
import type { Span } from '../../server/syntax/span.ts';

export interface Target {
  /** Throws where an invariant fails. The message of an assertion names the invariant. */
  check(input: string): void | Promise<void>;
  /** Inputs to start from. */
  readonly seeds: readonly string[];
  /** The words of the language, for a fuzzer to splice in. */
  readonly words: readonly string[];
}

/** What every parser must take in its stride. */
export const ODD_WORDS = ['\n', '\r\n', '\r', ' ', '\t', '\0', '\\', 'é', '😀', '\u00a0', '\u2028', '\ufeff'];

export function assertInside(outer: Span, span: Span, what: string) {
  assert(outer.start <= span.start && span.start <= span.end && span.end <= outer.end, `${what} is in range`);
}

export function assertOrdered(outer: Span, spans: readonly Span[], what: string) {
  let position = outer.start;
  for (const span of spans) {
    assertInside(outer, span, what);
    assert(position <= span.start, `${what} starts after the one before`);
    position = span.end;
  }
}

export const whole = (text: string): Span => ({ start: 0, end: text.length });
