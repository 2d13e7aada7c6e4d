import assert from 'node:assert/strict';
import { findCandidates, pinText } from '../../../server/syntax/mentions.ts';
import { applyEdits, spanAt, textOf } from '../../../server/syntax/span.ts';
import { assertInside, assertOrdered, whole, type Target } from '../target.ts';

const runsOf = (text) => findCandidates(text).map(({ run }) => run);

export const mentions: Target = {
  seeds: ['$a then $b:c. "$d" `$e` \\$f it\'s $g\'', '[$a](skill://a@00) [$b](skill://b\n```\n$c\n```'],
  words: ['$', '$a', '[$a]', '(skill://', ')', '"', "'", '`', '```', '~~~', '\n\n', '    ', '.', ':', '> '],
  check(text) {
    const found = findCandidates(text);
    const spans = found.map(({ start, run }) => spanAt(start, run.length + 1));
    assertOrdered(whole(text), spans, 'a mention');
    // The planner replaces these spans.
    const replaced = found.map(({ pin }, index) => pin?.span ?? spans[index]);
    assertOrdered(whole(text), replaced, 'a mention with its pin');
    for (const [index, { run, pin }] of found.entries()) {
      assert.equal(textOf(text, spans[index]), `$${run}`, 'a mention has its text');
      if (pin) assertInside(pin.span, spans[index], "a pin's label");
      if (pin?.address) assert.equal(textOf(text, pin.span), pinText(run, pin.address), 'a pin has its text');
    }
    if (!text.includes('\r'))
      assert.deepEqual(runsOf(text.replaceAll('\n', '\r\n')), runsOf(text), 'CRLF changes nothing');
    if (found.length === 0 || found[0].pin) return;
    const escaped = applyEdits(text, [{ span: spanAt(found[0].start, 0), text: '\\' }]);
    const isStillLive = findCandidates(escaped).some(({ start }) => start === found[0].start + 1);
    assert(!isStillLive, 'a backslash makes a mention text');
  },
};
