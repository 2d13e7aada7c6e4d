// A command is parsed with a mark in place of each value, so that no value has a say in its structure.
// The brackets are Unicode noncharacters, which to a shell are ordinary parts of a word.

export const MARK_START = '\uFDD0';
const MARKS = /\uFDD0(\d+)\uFDD1/g;

export function markOf(slot: number): string {
  return `${MARK_START}${slot}\uFDD1`;
}

export function slotsIn(text: string): number[] {
  return text.includes(MARK_START) ? [...text.matchAll(MARKS)].map(([, slot]) => Number(slot)) : [];
}

export function replaceMarks(text: string, replace: (slot: number, offset: number) => string): string {
  return text.replace(MARKS, (_mark, slot: string, offset: number) => replace(Number(slot), offset));
}
