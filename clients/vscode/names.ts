// What the manifest and the extension must spell alike.

export const SECTION = 'skillwright';
export const COMPOSER_LANGUAGE = 'skillwright-composer';
export const SKILLS_VIEW = 'skillwright.skills';
export const RESTART_COMMAND = 'skillwright.restartServer';
export const ENABLED_SKILL = 'enabledSkill';
export const DISABLED_SKILL = 'disabledSkill';
