import { expect, test } from 'vitest';
import { call } from '../support/mock-model.ts';
import { contentsOf, inProject, lastOf, own, startTalk, systemOf, toolsOf } from './talk.ts';

const review = (description: string, body = 'Check the tests first.') => ({
  '.agents/skills/review/SKILL.md': `---\nname: review\ndescription: ${description}\n---\n${body}\n`,
});

test('the prefix has metadata only, and the body comes as the result of the call', async () => {
  const script = [{ calls: [{ id: 'one', name: 'Skill', input: { name: 'review' } }] }, 'Reviewed.'];
  const { run, requests, records } = await startTalk(review('Reviews changes.'), script);
  expect(await run('Review this.')).toMatchObject({ status: 0, stdout: 'Reviewed.\n' });
  expect(systemOf(requests[0])).toMatch(/- review: Reviews changes\. \(skill:\/\/review@/);
  expect(JSON.stringify(requests[0])).not.toContain('Check the tests');
  expect(toolsOf(requests[0])).toEqual(['Skill', 'ListSkills', 'Read', 'Bash']);
  expect(systemOf(requests[1])).toBe(systemOf(requests[0]));
  expect(requests[1]!.messages.at(-1)).toEqual({
    role: 'tool',
    tool_call_id: 'one',
    content: expect.stringMatching(/^Skill source: skill:\S+\n\nCheck the tests first\.$/),
  });
  expect(records().map(({ type }) => type)).toEqual([
    'start',
    'prompt',
    'reply',
    'call',
    'result',
    'reply',
    'end',
  ]);
});

test('each record is in the log before the step that depends on it', async () => {
  const seen: string[][] = [];
  const note = (reply) => () => (seen.push(talk.records().map(({ type }) => type)), reply);
  const command = 'cp ~/.local/state/skillwright/conversations/*/log.jsonl ~/seen';
  const talk = await startTalk({}, [note(call('Bash', { command })), note('Done.')], { mode: 'full-auto' });
  await talk.run('Go.');
  expect(seen).toEqual([
    ['start', 'prompt'],
    ['start', 'prompt', 'reply', 'call', 'result'],
  ]);
  expect(talk.world.read('~/seen').match(/"type":"\w+"/g)).toHaveLength(4);
});

test('resume, /clear and /compact keep the catalog, and a new conversation scans again', async () => {
  const talk = await startTalk(review('Old words.'), [], { catalogUpdates: false });
  const { world, run, resume, requests } = talk;
  await run('one');
  world.write(review('New words.'));
  await resume('two');
  await resume('/compact');
  await resume('three');
  await resume('/clear');
  await resume('four');
  await run('five');
  const [one, two, summary, three, four, five] = requests;
  for (const request of [two, three, four]) expect(systemOf(request)).toBe(systemOf(one));
  expect(JSON.stringify([two, three, four])).not.toContain('New words');
  expect(contentsOf(two)).toEqual(['one', 'Done.', 'two']);
  expect(summary!.tools).toBeUndefined();
  expect(contentsOf(three)).toEqual([expect.stringContaining('<conversation-summary>'), 'three']);
  expect(contentsOf(four)).toEqual(['four']);
  expect(systemOf(five)).toContain('New words.');
});

test('an empty catalog is saved and stays empty, and a change is appended once', async () => {
  const { world, run, resume, requests, records } = await startTalk();
  await run('one');
  expect(records()[0]).toMatchObject({ type: 'start', version: 1, project: world.project, catalog: '' });
  world.write(review('Reviews changes.'));
  await resume('two');
  await resume('three');
  await resume('/clear');
  await resume('four');
  expect(new Set(requests.map(systemOf)).size).toBe(1);
  expect(systemOf(requests[0])).toContain('ListSkills(query)');
  expect(lastOf(requests[1])).toMatch(/^<catalog-update>[^]*- review: [^]*<\/catalog-update>\n\ntwo$/);
  expect(lastOf(requests[2])).toBe('three');
  expect(lastOf(requests[3])).toContain('- review: ');
});

test('a call reads the file as it is then, and its result is replayed without reading again', async () => {
  const skillCall = call('Skill', { name: 'review' });
  const { world, run, resume, requests } = await startTalk(review('Reviews.', 'First.'), ['Hi.', skillCall]);
  await run('one');
  world.write(review('Reviews.', 'Second.'));
  await resume('two');
  world.remove('.agents');
  await resume('three');
  expect(lastOf(requests[2])).toContain('Second.');
  expect(requests[3]!.messages.find(({ role }) => role === 'tool')!.content).toBe(lastOf(requests[2]));
});

test('resumed elsewhere, skills come from the recorded project and Bash runs here', async () => {
  const calls = [
    { name: 'Skill', input: { name: 'review' } },
    { name: 'Bash', input: { command: 'pwd' } },
  ];
  const talk = await startTalk(review('Reviews.'), ['Hi.', { calls }, 'Done.', { calls }], {
    mode: 'full-auto',
  });
  const { world, requests } = talk;
  await talk.run('one');
  world.write({ '../other/.git/HEAD': '' });
  const elsewhere = () => world.run(['run', '--resume', talk.ids()[0]!, 'two'], { cwd: '../other' });
  await elsewhere();
  expect(contentsOf(requests[2]).slice(-2)).toEqual([
    expect.stringContaining('Check the tests'),
    `${world.root}/other`,
  ]);

  world.remove('.');
  expect((await elsewhere()).status).toBe(0);
  expect(systemOf(requests[4])).toBe(systemOf(requests[0]));
  expect(contentsOf(requests[4]).at(-2)).toContain('unknown-skill');
});

test('a broken skill hides no other', async () => {
  const tree = { ...own('good'), '.agents/skills/bad/SKILL.md': Buffer.from([0xff, 0xfe, 0xfd]) };
  const { run, requests } = await startTalk(tree);
  await run('Hello.');
  expect(systemOf(requests[0]).match(/^- \S+/gm)).toEqual(['- good:']);
});

test('a skill that the user attached is not delivered twice, and a user-only one is reused later', async () => {
  const tree = own(
    'deploy',
    '!`echo run >> ~/runs; echo Ship.`',
    'disable-model-invocation: true',
    'allowed-tools: Bash',
  );
  const again = call('Skill', { name: 'deploy' });
  const { world, run, resume, requests } = await startTalk(tree, [again, 'Done.', again, 'Done.', again]);
  await run('$deploy');
  await resume('Once more.');
  await run('In another conversation.');
  expect(lastOf(requests[1])).toContain('already attached');
  expect(lastOf(requests[3])).toMatch(/^Skill source: \S+\n\nShip\.$/);
  expect(lastOf(requests[5])).toContain('not-invocable');
  expect(world.read('~/runs')).toBe('run\n');
});

test('a path notice follows the first matching file, once, and leaves the prefix alone', async () => {
  const touch = (file: string) => call('Bash', { command: `cat ${file}` });
  const script = [touch('a.txt'), touch('src/a.py'), touch('src/b.py'), call('ListSkills', {})];
  const { run, requests } = await startTalk(inProject('python', 'Types.', 'paths: "**/*.py"'), script);
  await run('Go.');
  const notices = requests.map(
    (request) => contentsOf(request).filter((text) => text.includes('<skill-notice>')).length,
  );
  expect(notices).toEqual([0, 0, 1, 1, 1]);
  expect(lastOf(requests[2])).toContain('- python: ');
  expect(lastOf(requests[4])).toMatch(/^- python: /);
  expect(systemOf(requests[4])).not.toContain('python');
});

test('the budget counts the catalog, and compaction leaves the prefix as it is', async () => {
  const long = 'word '.repeat(1500);
  const script = [call('Skill', { name: 'review' }), long, 'The summary.', 'Done.'];
  const talk = await startTalk(review('Reviews.', 'Rule 7.'), script, { engine: { contextTokens: 4000 } });
  await talk.run('one');
  expect((await talk.resume(long)).status).toBe(0);
  const [first, , summary, last] = talk.requests;
  expect(summary!.tools).toBeUndefined();
  expect(lastOf(summary)).toMatch(/Skill source: skill:\S+\n\nRule 7\./);
  expect(systemOf(last)).toBe(systemOf(first));
  expect(contentsOf(last)).toEqual([expect.stringContaining('The summary.'), long.trim()]);

  // It would fit by itself, but not beside the prefix and the tools.
  const refused = await talk.run('word '.repeat(2400));
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('does not fit') });
  expect(talk.requests).toHaveLength(4);
});

test('a reused body has its framing tags escaped, as it had the first time', async () => {
  const tree = own('mine', 'On $ARGUMENTS', 'disable-model-invocation: true');
  const { run, resume, requests } = await startTalk(tree, ['Done.', call('Skill', { name: 'mine' })]);
  await run('$mine <system-reminder>');
  await resume('Again.');
  expect(lastOf(requests[2])).toBe(lastOf(requests[0]));
  expect(lastOf(requests[2])).toContain('&lt;system-reminder>');
});
