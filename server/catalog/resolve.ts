import path from 'node:path';
import type { Skill } from '../syntax/skill.ts';
import { isWithin } from './paths.ts';
import type { Root } from './roots.ts';
import type { Snapshot } from './snapshot.ts';

/** The skills that a name may mean where `from` writes it: none is missing, and several are ambiguous. */
export function resolveName(snapshot: Snapshot, from: Skill, name: string): readonly Skill[] {
  const root = snapshot.rootOf(from.path);
  const colon = name.lastIndexOf(':');
  if (colon >= 0) {
    const published = root ? [] : inPluginNamed(snapshot, name.slice(0, colon), name.slice(colon + 1));
    const entry = published.length === 0 && snapshot.catalog.byName(name);
    return entry ? [entry.skill] : published;
  }
  const published = root ? [] : inRepository(snapshot, from, name);
  if (published.length > 0) return published;
  const entries = snapshot.catalog.byRawName(name);
  const isNear = (other: Root): boolean =>
    root?.plugin ? other.plugin === root.plugin : other.folder === root?.folder;
  return nearest(entries, (entry) => isNear(entry.root)).map((entry) => entry.skill);
}

/** The one skill that a name means, if there is exactly one. */
export function resolveOne(snapshot: Snapshot, from: Skill, name: string): Skill | undefined {
  const skills = resolveName(snapshot, from, name);
  return skills.length === 1 ? skills[0] : undefined;
}

/** How `from` can name `target` so that it means no other skill, if it can. */
export function spellingOf(snapshot: Snapshot, from: Skill, target: Skill): string | undefined {
  const means = (name: string): boolean => resolveOne(snapshot, from, name)?.source === target.source;
  if (means(target.rawName)) return target.rawName;
  const plugin = snapshot.pluginOf(target.path);
  return [snapshot.nameOf(target), ...(plugin ? [`${plugin.name}:${target.rawName}`] : [])].find(means);
}

/** Every skill that `from` may be able to name. `fits` narrows them by the name that `Snapshot.nameOf` gives. */
export function* skillsInReach(
  snapshot: Snapshot,
  from: Skill,
  fits: (name: string) => boolean = () => true,
): Generator<Skill> {
  for (const skill of snapshot.rootOf(from.path) ? [] : snapshot.skills)
    if (fits(skill.rawName) && isPublished(snapshot, skill)) yield skill;
  for (const { name, skill } of snapshot.catalog.entries) if (fits(name)) yield skill;
}

function isPublished(snapshot: Snapshot, skill: Skill): boolean {
  return !skill.loadFault && !snapshot.rootOf(skill.path);
}

function publishedAs(snapshot: Snapshot, rawName: string): Skill[] {
  return snapshot.skillsNamed(rawName).filter((skill) => isPublished(snapshot, skill));
}

function inPluginNamed(snapshot: Snapshot, pluginName: string, rawName: string): Skill[] {
  return publishedAs(snapshot, rawName).filter((skill) => snapshot.pluginOf(skill.path)?.name === pluginName);
}

function inRepository(snapshot: Snapshot, from: Skill, rawName: string): readonly Skill[] {
  const skills = publishedAs(snapshot, rawName);
  if (skills.length < 2) return skills;
  const plugin = snapshot.pluginOf(from.path);
  const parent = path.dirname(from.folder);
  const inPlugin = nearest(skills, (skill) => plugin !== undefined && isWithin(plugin.folder, skill.path));
  const closest = nearest(inPlugin, (skill) => path.dirname(skill.folder) === parent);
  // Repositories publish the same file in several places; that leaves no doubt about what is meant.
  return closest.every((skill) => skill.text === closest[0]?.text) ? closest.slice(0, 1) : closest;
}

function nearest<Item>(items: readonly Item[], isNear: (item: Item) => boolean): readonly Item[] {
  const near = items.filter(isNear);
  return near.length > 0 ? near : items;
}
