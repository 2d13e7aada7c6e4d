import { describe, expect, test } from 'vitest';
import { lintDocument } from '../../server/lint/lint.ts';
import { RULES } from '../../server/lint/rules/index.ts';
import { suppressionOffers } from '../../server/lint/suppress/offers.ts';
import { applyEdits } from '../../server/syntax/span.ts';
import { lint, openWorkspace } from '../support/workspace.ts';
import { createWorld, skill } from '../support/world.ts';

const FILE = 'skills/one/SKILL.md';
const MISSING = 'attachment-missing';
const comment = (text: string) => `<!-- skillwright-${text} -->`;
const next = comment(`disable-next-line ${MISSING}`);

const found = async (text: string, more = {}) =>
  (await lint({ [FILE]: text, ...more })).map(({ where }) => where.slice(FILE.length + 1));

describe.each(['\n', '\r\n'])('with line end %j', (lineEnd) => {
  test.each([
    ['the next line only', `${next}\n!$a\n!$b`, [`8 ${MISSING}`]],
    ['past blank lines', `${next}\n\n!$a`, []],
    ['its own line', `See !$a ${comment(`disable-line ${MISSING}`)}\n!$b`, [`7 ${MISSING}`]],
    ['the file, from anywhere', `!$a\n\n${comment(`disable-file ${MISSING} -- installed later`)}`, []],
    ['every rule where it names none', `${comment('disable-next-line')}\n!$a`, []],
    ['nothing from a code span', `\`${next}\`\n!$a`, [`7 ${MISSING}`]],
    ['nothing from a fence', `\`\`\`\n${comment('disable-file')}\n\`\`\`\n!$a`, [`9 ${MISSING}`]],
    ['nothing, and is reported', `${next}\nFine.`, ['6 unused-suppression']],
    ['nothing, as a repeat', `${next}\n${next}\n!$a`, ['7 unused-suppression']],
  ])('a body comment silences %s', async (_what, body, expected) => {
    expect(await found(skill('one', body).replaceAll('\n', lineEnd))).toEqual(expected);
  });

  test.each([
    [`# skillwright-disable-file ${MISSING}`, []],
    [`license: |\n  # skillwright-disable-file ${MISSING}`, [`8 ${MISSING}`]],
    [`license: "a # skillwright-disable-file ${MISSING}"`, [`7 ${MISSING}`]],
  ])('the header line %j leaves %j', async (line, expected) => {
    expect(await found(skill('one', '!$a', line).replaceAll('\n', lineEnd))).toEqual(expected);
  });
});

test.each([
  [`disable-next-line ${MISSING}, attachment-cycle`, 'attachment-cycle', /finds nothing here/],
  [`disable-next-line ${MISSING} attachment-cylce`, 'attachment-cylce', /Did you mean `attachment-cycle`/],
  ['disable', comment('disable'), /no known directive/],
])('%s is reported on %s', async (text, marked, message) => {
  const unused = (await lint({ [FILE]: skill('one', `${comment(text)}\n!$a`) })).filter(
    ({ rule }) => rule === 'unused-suppression',
  );
  expect(unused.map((each) => [each.marked, `${each.message} ${each.help}`])).toEqual([
    [marked, expect.stringMatching(message)],
  ]);
});

test('a header comment reaches the whole value of the next key, and no further', async () => {
  const lines = [
    '# skillwright-disable-next-line',
    'allowed-tools:',
    '  - Read',
    '  - WebFetsh',
    'context: frok',
  ];
  expect(await found(skill('one', 'Do it.', ...lines))).toEqual(['8 invalid-field-value']);
});

test('comments past the limit are reported once, and silence nothing', async () => {
  const body = `${next}\n!$a\n\n`.repeat(502);
  expect(await found(skill('one', body))).toEqual([
    '1506 unused-suppression',
    `1507 ${MISSING}`,
    `1510 ${MISSING}`,
  ]);
});

test('a comment is not called unused while its rule is off, or waits for the index', async () => {
  const off = { '.skillwright/config.json': JSON.stringify({ rules: { [MISSING]: 'off' } }) };
  expect(await found(skill('one', `${next}\n!$a`), off)).toEqual([]);
  const world = createWorld({ [FILE]: skill('one', `${next}\n!$a`) });
  const snapshot = (await openWorkspace(world)).indexedSnapshot();
  expect(lintDocument(snapshot, snapshot.documentAt(world.pathOf(FILE)))).toEqual([]);
});

/** Takes each offer for the first finding of a rule, and gives the texts that result. */
async function takeOffers(tree, rule: string) {
  const switchedOn = {
    '~/.config/skillwright/config.json': JSON.stringify({ rules: { [rule]: 'warning' } }),
  };
  const world = createWorld({ ...switchedOn, ...tree });
  const workspace = await openWorkspace(world);
  const before = workspace.snapshot();
  const documents = Object.keys(tree).flatMap((name) => before.documentAt(world.pathOf(name)) ?? []);
  const document = documents.find((each) => lintDocument(before, each).some((one) => one.rule === rule));
  if (!document) return [];
  const findings = lintDocument(before, document);
  const finding = findings.find((each) => each.rule === rule);
  const loaded = (each) =>
    each.kind === 'skill' && [each.skill.loadFault, each.skill.rawName, each.skill.metadata.description];
  return suppressionOffers(before, document, finding).map(({ changes: [{ edits }] }) => {
    const text = applyEdits(document.file.text, edits);
    workspace.store.setBuffer(document.file.path, text);
    const after = workspace.snapshot();
    const edited = after.documentAt(document.file.path);
    expect(lintDocument(after, edited).length, text).toBeLessThan(findings.length);
    expect(loaded(edited)).toEqual(loaded(document));
    return text;
  });
}

test("suppressing a rule's example works, and changes nothing that loads", async () => {
  const offered: string[] = [];
  for (const { id, bad } of RULES) if ((await takeOffers(bad, id)).length > 0) offered.push(id);
  expect(offered.length).toBeGreaterThan(RULES.length * 0.75);
});

test.each([
  ['> See !$a', `> ${next}\n> See !$a`],
  ['- One\n  - See !$a', `- One\n  ${next}\n  - See !$a`],
  ['| A |\n|---|\n| !$a |', `| A |\n|---|\n| !$a | ${comment(`disable-line ${MISSING}`)}`],
])('the comment for %j keeps the structure around it', async (body, expected) => {
  expect(await takeOffers({ [FILE]: skill('one', body) }, MISSING)).toEqual([
    skill('one', expected),
    skill('one', body).replace('\n', `\n# skillwright-disable-file ${MISSING}\n`),
  ]);
});

test('a reason without its dashes is one finding', async () => {
  const body = '<!-- skillwright-disable-next-line attachment-missing it is generated -->\n!$gone';
  const findings = await lint({ 'skills/a/SKILL.md': skill('a', body) });
  expect(findings.map(({ message }) => message)).toEqual([
    'No rule is called `it`, so this silences nothing.',
  ]);
});
