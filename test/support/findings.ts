import { applyEdits } from '../../server/syntax/span.ts';
import { lint } from './workspace.ts';
import { skill, type Tree } from './world.ts';

/** One rule's findings on `skills/demo` with this body. They must be the same when it is saved with CRLF. */
export async function findingsOf(rule: string, body: string, tree: Tree = {}, ...fields: string[]) {
  const text = skill('demo', body, ...fields);
  const [found, withCrlf] = await Promise.all(
    [text, text.replaceAll('\n', '\r\n')].map(async (each) =>
      (await lint({ ...tree, 'skills/demo/SKILL.md': each })).filter((finding) => finding.rule === rule),
    ),
  );
  const [plain, other] = [found, withCrlf].map((all) =>
    all.map(({ where, message }) => `${where} ${message}`).join('\n'),
  );
  if (plain !== other) throw new Error(`With LF:\n${plain}\nWith CRLF:\n${other}`);
  return found;
}

export async function marked(...given: Parameters<typeof findingsOf>) {
  return (await findingsOf(...given)).map((finding) => finding.marked);
}

/** The text below the header once the fix, or else the first offer, is applied. */
export function remedied({ file, fix, offers }) {
  const edits = fix?.edits ?? offers[0].changes[0].edits;
  return applyEdits(file.text, edits)
    .replace(/^---\n[^]*?\n---\n/, '')
    .trim();
}
