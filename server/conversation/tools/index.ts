import { listSkillsTool } from './list-skills.ts';
import { readTool } from './read.ts';
import { skillTool } from './skill.ts';
import type { Tool } from './tool.ts';

/** What a model is given to find and use skills, whichever engine or server it calls through. */
export const SKILL_TOOLS: readonly Tool[] = [skillTool, listSkillsTool, readTool];
