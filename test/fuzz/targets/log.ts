import assert from 'node:assert/strict';
import { History } from '../../../server/conversation/history.ts';
import { glanceAt, Log } from '../../../server/conversation/log.ts';
import { transcriptText } from '../../../server/conversation/transcript-text.ts';
import type { Target } from '../target.ts';

const draft = { text: '$a b', bindings: { a: 'file:/a' } };
const call = { id: 'c', name: 'Bash', input: { command: 'ls' } };
const [START, ...LINES] = [
  { type: 'start', version: 1, id: 'i', project: '/p', catalog: '' },
  { type: 'queued', id: 'q', draft },
  { type: 'prompt', draft, prompt: 'p', invocations: [], session: { engine: 'e' }, entry: 'q' },
  { type: 'reply', text: 'r', calls: [call] },
  { type: 'call', ...call, title: 't' },
  { type: 'result', id: 'c', text: 'out' },
  { type: 'context', text: 'c' },
  { type: 'end', outcome: 'stopped', usage: { inputTokens: 1 } },
  { type: 'fork', id: 'f', role: 'r' },
  { type: 'compacted', summary: 's' },
  { type: 'preferences', chosen: { model: 'm' } },
  { type: 'cleared' },
].map((record) => `${JSON.stringify(record)}\n`);

function resume(text) {
  const file = { text, append: () => assert.fail('reading writes nothing'), close: async () => {} };
  return Log.resume({ openLog: async () => ({ ok: true, file }) }, 'log.jsonl');
}

export const log: Target = {
  seeds: [LINES.join(''), LINES.slice(1, 4).join(''), ...LINES],
  words: [
    ...LINES,
    'null',
    '{}',
    '[]',
    '1e999',
    '"__proto__"',
    '"toString":1,',
    '\\ud800',
    '"failed"',
    '"Skill"',
  ],
  async check(input) {
    const lines = (START + input).split('\n').slice(0, -1);
    glanceAt(lines);
    let opened = await resume(START + input);
    if (!opened.ok) {
      const damaged = Number(/on line (\d+)/.exec(opened.error.message)?.[1]);
      assert(damaged > 1 && damaged <= lines.length, 'a refusal names its line');
      opened = await resume(`${lines.slice(0, damaged - 1).join('\n')}\n`);
      assert.equal(opened.records?.length, damaged - 1, 'the lines before the damage are a log');
    } else {
      const values = lines.map((line) => JSON.parse(line));
      assert.deepEqual(opened.records, values, 'every whole line is kept, and a torn one is left out');
    }

    const history = new History(opened.records[0]);
    for (const record of [...opened.records, { type: 'end', outcome: 'interrupted' }]) {
      history.apply(record);
      transcriptText(record);
    }
    const { messages } = history;
    const calls = messages.flatMap((message) => message.calls ?? []).map(({ id }) => id);
    const results = messages.filter(({ role }) => role === 'tool').map(({ id }) => id);
    assert.deepEqual(results.sort(), calls.sort(), 'each call has one result');
  },
};
