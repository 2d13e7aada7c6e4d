import { nearestName } from '../../../catalog/nearest-name.ts';
import { FILE_START, lineAround } from '../../../syntax/span.ts';
import { entryOf, isNull, type YamlNode } from '../../../syntax/yaml.ts';
import { POLICY_KEY, readSidecar, type Sidecar } from '../../hosts/sidecar.ts';
import { offerToReplace, type Finding, type Rule } from '../../rule.ts';
import { exampleFields } from '../header/entries.ts';

const SIDECAR = 'skills/release/agents/openai.yaml';
const IGNORED = 'so Codex ignores the whole file, its invocation policy included.';

const SECTIONS: Readonly<Record<string, readonly string[]>> = {
  interface: [
    'display_name',
    'short_description',
    'icon_small',
    'icon_large',
    'brand_color',
    'default_prompt',
  ],
  policy: [POLICY_KEY],
  dependencies: ['tools'],
};

export const sidecarInvalid: Rule = {
  id: 'sidecar-invalid',
  level: 'warning',
  summary: "A skill's `agents/openai.yaml` is malformed.",
  explanation:
    'Codex loads the skill anyway, and says nothing. A skill that was meant for the user alone is then offered to the model.\n\nMend the YAML. `interface`, `policy` and `dependencies` are maps, and `allow_implicit_invocation` is a bare `true` or `false` under `policy`.',
  bad: { ...exampleFields(), [SIDECAR]: 'interface:\n  short_description: Notes: one for each version\n' },
  good: { ...exampleFields(), [SIDECAR]: 'interface:\n  short_description: "Notes: one for each version"\n' },
  sidecar: (file) => sidecarProblems(readSidecar(file)).map((finding) => ({ ...finding, hosts: ['codex'] })),
};

export function sidecarProblems({ file, yaml, policy }: Sidecar): Finding[] {
  const { root, errors, duplicateKeys } = yaml;
  if (file.fault)
    return [{ span: FILE_START, message: 'The file cannot be read as UTF-8 text of up to 1 MiB.' }];
  if (errors[0]?.code === 'LIMIT')
    return [{ span: FILE_START, message: `${errors[0].message}, so skillwright does not check it.` }];
  if (errors[0])
    return [
      {
        span: lineAround(file.text, errors[0].span.start),
        message: `This is not valid YAML, ${IGNORED}`,
        help: `${errors[0].message}.`,
      },
    ];
  const repeat = duplicateKeys[0]?.repeat;
  if (repeat) return [{ span: repeat.keySpan, message: `\`${repeat.key}\` is given twice, ${IGNORED}` }];
  if (!isMapOrNull(root))
    return [{ span: lineAround(file.text, root.span.start), message: `The file is no map, ${IGNORED}` }];

  const findings: Finding[] = [];
  const misspelled = (map: YamlNode, known: readonly string[]): void => {
    for (const { key, keySpan } of map.kind === 'map' ? map.entries : []) {
      const meant = known.includes(key) ? undefined : nearestName(key, known);
      if (!meant || entryOf(map, meant)) continue;
      const offers = [offerToReplace(`Change to \`${meant}\``, file, keySpan, meant)];
      findings.push({
        span: keySpan,
        message: `Codex does not read \`${key}\` as \`${meant}\`, so it has no effect.`,
        offers,
      });
    }
  };
  misspelled(root, Object.keys(SECTIONS));
  for (const [key, known] of Object.entries(SECTIONS)) {
    const section = entryOf(root, key);
    if (section && !isMapOrNull(section.value))
      findings.push({ span: section.keySpan, message: `\`${key}\` is no map, ${IGNORED}` });
    else if (section) misspelled(section.value, known);
  }
  const flag = entryOf(policy?.value, POLICY_KEY);
  if (flag && !isNull(flag.value) && !(flag.value.kind === 'scalar' && typeof flag.value.value === 'boolean'))
    findings.push({
      span: flag.keySpan,
      message: `\`${POLICY_KEY}\` is not a bare \`true\` or \`false\`, ${IGNORED}`,
    });
  const stray = entryOf(root, POLICY_KEY) ?? entryOf(entryOf(root, 'interface')?.value, POLICY_KEY);
  if (stray && !flag)
    findings.push({
      span: stray.keySpan,
      message: 'Codex reads this key only under `policy`, so it has no effect.',
    });
  return findings;
}

function isMapOrNull(node: YamlNode): boolean {
  return node.kind === 'map' || isNull(node);
}
