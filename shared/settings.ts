import * as z from 'zod';
import { engineSettings } from './engine-settings.ts';
import { HOST_IDS } from './hosts.ts';
import { modelSettings } from './model-settings.ts';
import { safetySettings } from './safety-settings.ts';

const paths = z.array(z.string().min(1));

/** `.skillwright/config.json`. It is committed, so nothing in it may run code or grant anything. */
export const projectSettings = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The format version of this file.'),
  roots: paths.optional().describe('More folders whose skills join the catalog.'),
  hosts: z
    .array(z.enum(HOST_IDS))
    .optional()
    .describe('Agents that must load every skill. A skill that one of them drops is an error.'),
  rules: z
    .record(z.string(), z.enum(['error', 'warning', 'off']))
    .optional()
    .describe('The level of each rule, by its id.'),
  ignore: paths.optional().describe('Globs, relative to the workspace, of files and folders not to lint.'),
  externalSkills: paths.optional().describe('Names of skills that are installed from elsewhere.'),
});

/** `$XDG_CONFIG_HOME/skillwright/config.json`. */
export const userSettings = projectSettings.extend({
  managedRoots: paths.optional().describe('Folders of skills that an organisation provides.'),
  pluginRoots: paths.optional().describe('More folders to find plugins in. Each may itself be a plugin.'),
  ...engineSettings,
  ...modelSettings,
  editor: z
    .union([z.string().min(1), z.array(z.string()).min(1)])
    .optional()
    .describe(
      'The command that `skillwright edit` opens a composer with. It must wait until the file is closed.',
    ),
  ...safetySettings,
});

export type ProjectSettings = z.infer<typeof projectSettings>;
export type Settings = z.infer<typeof userSettings>;
