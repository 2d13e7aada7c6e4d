export const ROOT = '.agents/skills';

export const fileOf = (name: string, root = ROOT) => `${root}/${name}/SKILL.md`;

/** Puts the cursor on the skill's name. */
export const onName = (text: string) => text.replace('name: ', 'name: ‸');

export const crlf = (text: string) => text.replaceAll('\n', '\r\n');
