import { childPath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { memoize } from '../../syntax/memo.ts';
import type { Skill } from '../../syntax/skill.ts';
import { spanAt } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { entryOf, parseYaml, type YamlDocument, type YamlEntry } from '../../syntax/yaml.ts';

export const POLICY_KEY = 'allow_implicit_invocation';

/** A skill's `agents/openai.yaml`, where Codex looks for what other agents read from the header. */
export interface Sidecar {
  readonly file: TextFile;
  readonly yaml: YamlDocument;
  readonly policy?: YamlEntry;
  /** Undefined where the file does not say. */
  readonly allowsImplicit?: boolean;
}

export const readSidecar: (file: TextFile) => Sidecar = memoize((file: TextFile) => {
  const yaml = parseYaml(file.text, spanAt(0, file.text.length));
  const policy = entryOf(yaml.root, 'policy');
  const flag = yaml.errors.length === 0 ? entryOf(policy?.value, POLICY_KEY)?.value : undefined;
  const allowsImplicit = flag?.kind === 'scalar' && typeof flag.value === 'boolean' ? flag.value : undefined;
  return { file, yaml, policy, allowsImplicit };
});

export function sidecarPathOf(skill: Skill): string {
  return childPath(childPath(skill.folder, 'agents'), 'openai.yaml');
}

export function sidecarOf({ files }: Snapshot, skill: Skill): Sidecar | undefined {
  const file = files.list(skill.folder)?.has('agents') ? files.read(sidecarPathOf(skill)) : undefined;
  // An empty one says nothing, not even that the skill is meant for Codex.
  return file && (file.fault || file.text !== '') ? readSidecar(file) : undefined;
}
