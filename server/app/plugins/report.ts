import path from 'node:path';
import type { InstalledPlugin } from '../../catalog/plugin-registry.ts';
import { groupBy } from '../../catalog/group.ts';
import { shownPath } from '../../prepare/hooks/layers.ts';
import {
  bullets,
  code,
  heading,
  joined,
  paragraph,
  ticked,
  visible,
  type Inline,
  type Markup,
} from '../../syntax/markup.ts';
import type { Report, ReportAction, ReportRow } from '../../syntax/report.ts';
import { describeRights } from '../trust-report.ts';
import type { Workspace } from '../workspace.ts';
import { dataFolderOf } from './hooks.ts';
import { listPlugins, type ListedPlugin } from './list.ts';
import { asWord, COCKPIT } from './request.ts';
import type { Fingerprint, Surface } from './surface.ts';

const HOOK_STATES = { none: '', on: 'on', off: 'off', pending: 'need consent' };

export function cockpit(
  workspace: Workspace,
  plugins: readonly ListedPlugin[] = listPlugins(workspace),
): Report {
  const notes = plugins.flatMap((plugin) =>
    notesOn(plugin).map((note) => ({
      markup: [paragraph(code(visible(plugin.name)), ': ', ...ticked(visible(note)))],
      actions: actionsOn(plugin),
    })),
  );
  const columns = ['Plugin', 'Version', 'State', 'Skills', 'Hooks', 'Folder'];
  const hint = plugins.length > 0 ? 'Install another' : 'No plugin is installed. Install one';
  return {
    name: COCKPIT,
    title: 'Plugins',
    sections: [
      ...(plugins.length > 0 ? [{ columns, rows: plugins.map(rowOf) }] : []),
      ...notes,
      { markup: [paragraph(...ticked(`${hint} with \`/plugin install OWNER/REPO\`, or with a Git URL.`))] },
    ],
    actions: [action('Reload plugins', 'reload')],
    refresh: () => cockpit(workspace),
  };
}

/** Also the summary that consent is given to, so it shows every hook whole. */
export function detailReport(
  workspace: Workspace,
  plugin: InstalledPlugin,
  { skills, handlers, own }: Surface,
  { namedFiles }: Fingerprint,
): Report {
  const { name, version = '', description, source, folder } = plugin;
  const names = (some: Surface['skills']): Inline[] =>
    joined(some.map(({ rawName }) => code(`${name}:${rawName}`)));
  const active = skills.filter(
    ({ injections, metadata }) => injections.length + metadata.allowedTools.length > 0,
  );
  const rights = { injections: [], hooks: [], grants: [], namedFiles: [] };
  const data = shownPath(workspace.savedSnapshot(), dataFolderOf(workspace, plugin));
  const hooks: Markup = [
    ...[...groupBy(handlers, ({ file }) => file)].flatMap(([file, ofFile]) => [
      heading(2, `Hooks in ${visible(file)}`),
      ...describeRights({ ...rights, hooks: ofFile }),
    ]),
    ...describeRights({ ...rights, namedFiles }),
    paragraph('Hooks run with your rights. Their data folder is ', code(data), '.'),
  ];
  const problems = [...plugin.problems, ...own.problems].map(({ message }) => ticked(visible(`${message}.`)));
  const markup: Markup = [
    ...(description ? [paragraph(visible(description))] : []),
    paragraph('Folder: ', code(visible(source))),
    ...(problems.length > 0 ? [heading(2, 'Problems'), bullets(problems)] : []),
    heading(2, 'Skills'),
    skills.length > 0 ? paragraph(...names(skills)) : paragraph('None.'),
    ...(active.length > 0
      ? [paragraph('These run commands or allow tools when invoked: ', ...names(active))]
      : []),
    ...(handlers.length > 0 ? hooks : [heading(2, 'Hooks'), paragraph('None.')]),
  ];
  return {
    name: 'plugin',
    title: visible(`Plugin ${name} ${version}`.trim()),
    sections: [{ markup }],
    actions: [
      opening('Open the manifest', plugin.manifest.path),
      ...[...new Set([...handlers.map(({ file }) => file), ...namedFiles])]
        .slice(0, 10)
        .map((file) => opening(`Open ${visible(file)}`, path.join(folder, file))),
      action('Show all plugins', 'list'),
    ],
  };
}

function rowOf(plugin: ListedPlugin): ReportRow {
  const { name, version = '', state, skills, hooks, source } = plugin;
  const count = state === 'invalid' || state === 'missing' ? '' : String(skills.length);
  return {
    cells: [code(visible(name)), visible(version), state, count, HOOK_STATES[hooks], code(visible(source))],
    actions: actionsOn(plugin),
  };
}

function notesOn({ state, hooks, source, problems, shadowedBy, enabledFor }: ListedPlugin): string[] {
  const lead = state === 'invalid' ? `warning, \`${source}\` cannot be enabled.` : 'a hook is left out.';
  return [
    ...problems.map((problem) => `${lead} ${problem}.`),
    shadowedBy && `\`${source}\` is shadowed by \`${shadowedBy}\`.`,
    enabledFor &&
      `the name is enabled for \`${enabledFor}\`, which is not in use. Enable \`${source}\` to switch.`,
    hooks === 'pending' && 'its hooks are withheld until you have reviewed them.',
    state === 'missing' && `it is enabled in this workspace, but \`${source}\` holds no such plugin.`,
  ].filter((note) => typeof note === 'string');
}

function actionsOn(plugin: ListedPlugin): ReportAction[] {
  const { name, state, hooks, managed, manifest, collection } = plugin;
  const source = asWord(plugin.source);
  const shown = visible(name);
  const isEnabled = state === 'enabled';
  return [
    state === 'disabled' && action(`Enable ${shown}`, `enable ${source}`),
    (isEnabled || state === 'missing') && action(`Disable ${shown}`, `disable ${asWord(name)}`),
    isEnabled && hooks === 'on' && action('Turn its hooks off', `hooks ${source} off`),
    isEnabled && (hooks === 'off' || hooks === 'pending') && action('Review its hooks', `hooks ${source} on`),
    state !== 'missing' && action('Show details', `show ${source}`),
    manifest !== undefined && opening('Open the manifest', manifest),
    managed && action(`Update ${shown}`, `update ${source}`),
    managed && collection === undefined && action(`Remove ${shown}`, `remove ${source}`),
    collection !== undefined && action('Remove its collection', `remove ${asWord(collection)}`),
  ].filter((each) => each !== false);
}

function opening(title: string, file: string): ReportAction {
  return { title, command: 'open', input: { path: file } };
}

function action(title: string, given: string): ReportAction {
  return { title, command: 'plugin', input: { arguments: given } };
}
