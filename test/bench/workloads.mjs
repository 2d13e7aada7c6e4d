import fs from 'node:fs';
import path from 'node:path';

const FEW = 17;
const COPIES = 10;
const ROOT = '.agents/skills';
const MONOREPO = { packages: 1000, folders: 20, files: 10 };

/**
 * Scratch repositories made from the skills in `source`, each built when it is first called for:
 * `one`, `few`, `all` and `tenfold` publish their skills; in those named `catalog` they all lie in a root
 * and can be invoked; `monorepo` has a few among 200,000 other files.
 * Each gives `{ folder, skills }`, the latter being the paths of its SKILL.md files.
 */
export function createWorkloads(source, scratch) {
  const originals = skillsBelow(source);
  if (originals.length === 0) throw new Error(`There is no SKILL.md below ${source}.`);
  const bySize = originals.toSorted((a, b) => fs.statSync(a).size - fs.statSync(b).size);

  const workload = (name, fill) => {
    let built;
    return () => {
      if (built) return built;
      const folder = path.join(scratch, name);
      fs.mkdirSync(path.join(folder, '.git'), { recursive: true });
      fill(folder);
      return (built = { folder, skills: skillsBelow(folder) });
    };
  };
  // Spread evenly from small to large, so that a sample of one is the median skill.
  const sample = (count) => (folder) => {
    for (let index = 0; index < count; index++) {
      const skill = path.dirname(bySize[Math.floor(((index + 0.5) * bySize.length) / count)]);
      copy(skill, path.join(folder, 'skills', path.basename(skill)));
    }
  };
  const copies = (folder) => {
    for (let index = 0; index < COPIES; index++) {
      const top = path.join(folder, `copy-${index}`);
      copy(source, top);
      // Deepest first, as a skill may lie in another's folder.
      const skills = skillsBelow(top).sort((a, b) => b.length - a.length);
      if (index > 0) for (const skill of skills) rename(skill, `-c${index}`);
    }
  };
  return {
    one: workload('one', sample(1)),
    few: workload('few', sample(FEW)),
    fewCatalog: workload('few-catalog', (folder) => sample(FEW)(path.join(folder, '.agents'))),
    all: workload('all', (folder) => copy(source, folder)),
    tenfold: workload('tenfold', copies),
    catalog: workload('catalog', (folder) => copy(source, path.join(folder, ROOT))),
    tenfoldCatalog: workload('tenfold-catalog', (folder) => copies(path.join(folder, ROOT))),
    monorepo: workload('monorepo', (folder) => {
      sample(FEW)(folder);
      writePackages(folder);
    }),
    empty: (name) => workload(name, () => {})().folder,
    /** A copy like `all`, for a scenario that changes it. */
    disposable: (name) => workload(name, (folder) => copy(source, folder))(),
  };
}

function writePackages(top) {
  for (let index = 0; index < MONOREPO.packages * MONOREPO.folders; index++) {
    const folder = path.join(top, `packages/package-${index % MONOREPO.packages}/src/part-${index}`);
    fs.mkdirSync(folder, { recursive: true });
    for (let file = 0; file < MONOREPO.files; file++) fs.writeFileSync(path.join(folder, `${file}.ts`), '');
  }
  fs.writeFileSync(path.join(top, '.gitignore'), 'dist/\ncoverage/\n*.log\n.env*\n');
}

function skillsBelow(folder) {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const target = path.join(folder, entry.name);
      if (entry.isDirectory()) return isLeftOut(target) ? [] : skillsBelow(target);
      return entry.name === 'SKILL.md' && entry.isFile() ? [target] : [];
    })
    .sort();
}

function isLeftOut(target) {
  return ['.git', 'node_modules'].includes(path.basename(target));
}

/** Not `fs.cpSync`, which would carry a read-only mode over. */
function copy(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isFile()) fs.writeFileSync(target, fs.readFileSync(source));
    else if (entry.isDirectory() && !isLeftOut(source)) copy(source, target);
  }
}

function rename(skill, suffix) {
  const text = fs.readFileSync(skill, 'utf8');
  fs.writeFileSync(skill, text.replace(/^name: *["']?[\w-]+/m, `$&${suffix}`));
  fs.renameSync(path.dirname(skill), path.dirname(skill) + suffix);
}
