// Small skills, each with what the real agents made of it. `npm run compare-hosts` checks and records them.
import fs from 'node:fs';
import path from 'node:path';

export const CASES_FILE = path.join(import.meta.dirname, '../fixtures/host-verdicts.jsonl');
export const ROOT = '.agents/skills';

/**
 * A case has `id` and `text` or `base64`, and may have `folder`, `file`, `link` and `siblings` (relative to the root).
 * `verdicts` has, for each agent, `[name, description]` or `false`. An agent whose answer varies is left out.
 * `missedFor` lists the agents whose model is known to be wrong here.
 */
export function readCases() {
  return fs
    .readFileSync(CASES_FILE, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function pathOfCase({ id, folder = id, file = 'SKILL.md' }) {
  return path.posix.join(ROOT, folder, file);
}

/** Cases that can share a project. One at the top of the root would hide the others. */
export function batchesOf(cases) {
  const isAlone = ({ folder }) => folder === '.';
  return [cases.filter((each) => !isAlone(each)), ...cases.filter(isAlone).map((each) => [each])];
}

export function writeCases(project, cases) {
  const place = (name) => {
    const target = path.join(project, name);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    return target;
  };
  for (const each of cases) {
    const file = pathOfCase(each);
    const real = each.link
      ? `${each.link === 'folder-outside-project' ? '../' : ''}elsewhere/${each.id}/SKILL.md`
      : file;
    fs.writeFileSync(place(real), each.text ?? Buffer.from(each.base64, 'base64'));
    if (each.link === 'file') fs.symlinkSync(place(real), place(file));
    else if (each.link) fs.symlinkSync(place(path.dirname(real)), place(path.dirname(file)));
    for (const [name, text] of Object.entries(each.siblings ?? {}))
      fs.writeFileSync(place(path.join(ROOT, name)), text);
  }
}

/** An answer of `skillwright hosts --json` or an agent's entry, in the form of a verdict. */
export function toVerdict(answer) {
  return answer && answer.loaded !== false ? [answer.name, answer.description?.trim() ?? ''] : false;
}
