import { relativePath } from '../../../catalog/paths.ts';
import { readPlugin } from '../../../catalog/plugin.ts';
import { locateInJson, miscasedKey, parseJson } from '../../../syntax/json.ts';
import { lineAround } from '../../../syntax/span.ts';
import type { Rule } from '../../rule.ts';
import { exampleFields } from '../header/entries.ts';

const MANIFEST = '.claude-plugin/plugin.json';

export const pluginManifestInvalid: Rule = {
  id: 'plugin-manifest-invalid',
  level: 'error',
  summary: "A plugin's manifest is malformed, or names skills that are not there.",
  explanation:
    'A plugin whose `plugin.json` is not valid JSON, has an unusable name, or gives a path that leaves the plugin cannot be enabled. A `skills` path that leads nowhere loses those skills.\n\nMend the manifest. Paths start at the folder above `.claude-plugin` or `.codex-plugin`. Keys that skillwright does not read are not judged.',
  bad: { ...exampleFields(), [MANIFEST]: '{ "name": "shipping", "skills": ["./skills/releases"] }\n' },
  good: { ...exampleFields(), [MANIFEST]: '{ "name": "shipping", "skills": ["./skills/release"] }\n' },
  *manifest(file, { files }) {
    const json = parseJson(file);
    const plugin = readPlugin(files, file);
    const fields = (json.ok ? Object(json.value) : {}) as Record<string, unknown>;
    for (const { keys, message } of plugin.problems) {
      // Claude Code also takes a list of hook files. A broken file has no name to judge.
      if ((keys[0] === 'hooks' && Array.isArray(fields.hooks)) || (!json.ok && keys.length > 0)) continue;
      const span = json.ok ? locateInJson(file, keys) : lineAround(file.text, json.span.start);
      const isOursAlone = message.endsWith('is reserved') || message.endsWith('must not be a link');
      const outcome = isOursAlone ? 'skillwright cannot enable the plugin' : 'the plugin cannot be enabled';
      yield { span, message: `${message}, so ${outcome}.`, severity: isOursAlone ? 'warning' : 'error' };
    }
    const slip = miscasedKey(fields, ['name', 'version', 'description', 'skills', 'hooks']);
    if (slip) {
      const message = `\`${slip.key}\` is not read as \`${slip.meant}\`, so it has no effect.`;
      yield { span: locateInJson(file, [slip.key]), message, severity: 'warning' };
    }
    if (fields.skills === undefined || plugin.problems.some(({ keys }) => keys[0] === 'skills')) return;
    for (const [index, folder] of plugin.skillFolders.entries()) {
      // Generators write the usual folder also for a plugin that has no skills.
      if (files.kindOf(folder) || relativePath(plugin.folder, folder) === 'skills') continue;
      yield {
        span: locateInJson(file, ['skills', index]),
        message: `The plugin has no \`${relativePath(plugin.folder, folder)}\`, so no skill is loaded from there.`,
        help: 'Correct the path, or remove it.',
      };
    }
  },
};
