import type { Failure } from '../../../shared/failure.ts';
import { enablementKey } from '../../catalog/enablement.ts';
import { unknownSkill } from '../../catalog/unknown-skill.ts';
import { configurationPaths } from '../configuration.ts';
import { disabledList } from '../disabled-list.ts';
import { updateStored } from '../stored-json.ts';
import type { CommandContext } from './context.ts';

export async function setEnabled(
  { workspace }: CommandContext,
  name: string,
  enabled: boolean,
): Promise<{ ok: true; name: string; enabled: boolean } | Failure> {
  const { project, ports, store } = workspace;
  const { catalog } = workspace.snapshot();
  const entry = catalog.byName(name);
  if (!entry) return unknownSkill(catalog, name);

  const key = enablementKey(project, entry.skill, entry.root);
  const file = configurationPaths(project, ports.environment).disabled;
  const refusal = await updateStored(ports.writer, file, disabledList, (current) => {
    const others = current?.sources.filter((source) => source !== key) ?? [];
    return { version: 1 as const, sources: enabled ? others : [...others, key].sort() };
  });
  store.refreshWritten(file);
  await workspace.reloadConfiguration();
  return refusal ?? { ok: true, name, enabled };
}
