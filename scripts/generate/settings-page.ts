import { projectSettings, userSettings } from '../../shared/settings.ts';
import { generatedPage, table } from './markdown.ts';
import { jsonSchemaOf, type JsonSchema } from './schemas.ts';

const HEAD = ['Key', 'Value', 'Meaning'];

const EXAMPLE = {
  $schema: '../node_modules/skillwright/schemas/project-config.schema.json',
  hosts: ['codex', 'claude'],
  rules: { 'attachment-inert': 'error' },
  ignore: ['vendor', '**/fixtures'],
};

export function settingsPage(): string {
  const { $schema: _, ...shared } = propertiesOf(jsonSchemaOf(projectSettings));
  const own = Object.entries(propertiesOf(jsonSchemaOf(userSettings))).filter(
    ([key]) => !(key in projectSettings.shape),
  );
  return generatedPage(
    'shared/settings.ts',
    '# Settings',
    table(
      ['File', 'For', 'JSON Schema in the package'],
      [
        ['`.skillwright/config.json`', 'The project; commit it', '`schemas/project-config.schema.json`'],
        [
          '`$XDG_CONFIG_HOME/skillwright/config.json` (default: below `~/.config`)',
          'You, in every project',
          '`schemas/user-config.schema.json`',
        ],
      ],
    ),
    `\`\`\`json\n${JSON.stringify(EXAMPLE, undefined, 2)}\n\`\`\``,
    'Both files and all their top-level keys are optional. An unknown key or rule id, or a wrong value, is reported with its file and key: a command then exits with status 2, and an editor shows the message.',
    '## In either file',
    "`roots`, `ignore` and `externalSkills` of the two files add up, and `rules` merge by id. Otherwise the project's value wins.",
    table(
      HEAD,
      Object.entries(shared).flatMap(([key, schema]) => rowsOf(key, schema)),
    ),
    "## In the user's file only",
    'A repository cannot set these, so cloning one can neither run anything nor grant anything.',
    table(
      HEAD,
      own.flatMap(([key, schema]) => rowsOf(key, schema)),
    ),
  );
}

function propertiesOf(schema: JsonSchema): Record<string, JsonSchema> {
  return (schema.properties ?? {}) as Record<string, JsonSchema>;
}

function variantsOf(schema: JsonSchema): JsonSchema[] | undefined {
  return schema.oneOf ?? schema.anyOf;
}

function rowsOf(key: string, schema: JsonSchema, notes: readonly string[] = []): string[][] {
  const meaning = [...notes, schema.description ?? ''].join(' ').trim();
  return [[`\`${key}\``, describeValue(schema), meaning], ...rowsBelow(key, schema)];
}

function rowsBelow(key: string, schema: JsonSchema): string[][] {
  const { items, additionalProperties: values, required } = schema;
  const variants = variantsOf(schema);
  if (variants) return variants.flatMap((variant) => rowsBelow(key, variant));
  if (typeof items === 'object') return rowsBelow(`${key}[]`, items as JsonSchema);
  if (typeof values === 'object') return rowsBelow(`${key}.NAME`, values);
  const properties = Object.entries(propertiesOf(schema));
  const [tag, tagSchema] = properties.find(([, each]) => each.const !== undefined) ?? [];
  return properties.flatMap(([name, each]) =>
    rowsOf(`${key}.${name}`, each, [
      ...(tag && name !== tag ? [`For \`${tagSchema?.const}\`.`] : []),
      ...(required?.includes(name) ? ['Required.'] : []),
    ]),
  );
}

function describeValue(schema: JsonSchema): string {
  const { type, items, additionalProperties: values } = schema;
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  const variants = variantsOf(schema);
  if (choices) return choices.map((choice) => `\`${JSON.stringify(choice)}\``).join(', ');
  if (variants) return [...new Set(variants.map(describeValue))].join(' or ');
  if (typeof items === 'object') return `list of ${describeValue(items as JsonSchema)}`;
  return typeof values === 'object' ? `map to ${describeValue(values)}` : String(type ?? 'any');
}
