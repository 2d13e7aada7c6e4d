import { addresses } from './addresses.ts';
import { argumentSplitting } from './arguments.ts';
import { body } from './body.ts';
import { header } from './header.ts';
import { log } from './log.ts';
import { mentions } from './mentions.ts';
import { toolRules } from './tool-rules.ts';

export const TARGETS = {
  header,
  body,
  mentions,
  'tool-rules': toolRules,
  log,
  arguments: argumentSplitting,
  addresses,
};
