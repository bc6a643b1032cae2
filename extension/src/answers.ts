/** What Python answers. widgets/home/questions.py makes these. */

import type { INotebookModel } from "@jupyterlab/notebook";

/** Python's own words about why it will not do something. */
export class Refusal extends Error {
  code?: string;
}

export interface Pupil {
  key: string;
  name: string;
}

export interface Tile {
  id: string;
  title: string;
  about: string;
  picture: string;
}

export interface Stop {
  id: string;
  number: string;
  title: string;
  /** How far the pupil is, in words. */
  about: string;
  tasks: ("new" | "tried" | "solved" | "star")[];
  stretch: boolean[];
  /** Of the core tasks, from 0 to 1. */
  share: number;
  done: boolean;
  stars: number;
  inSpace: boolean;
  /** The pupil's ship, at the lesson to go on with. */
  craft: string;
  /** For a teacher: the guide, the slides and the solutions. */
  papers: { title: string; path: string }[];
}

/** A course's lessons. */
export interface Route {
  title: string;
  about: string;
  tally: string;
  stops: Stop[];
}

export interface Home {
  language: string;
  languages: Record<string, string>;
  words: Record<string, string>;
  pupil: Pupil | null;
  pupils: Pupil[];
  suggestions: string[];
  notices: string[];
  /** Work that has no name on it, and may be this pupil's. */
  unclaimed: { key: string; question: string }[];
  /** Where a class server serves the page: what the pupil should know about their place in it. */
  standing: { words: string; asks?: boolean; secret?: string } | null;
  crest: string[];
  onward: Tile | null;
  routes: Route[];
  games: Tile[];
  more: Tile[];
  desk: Tile[];
}

/** A lesson or a page, as this pupil has it. */
export interface Opened {
  id: string;
  kind: "lesson" | "page";
  title: string;
  language: string;
  path: string;
  notebook: Parameters<INotebookModel["fromJSON"]>[0] & { cells: { id: string; source: string }[] };
  /** For a lesson: the code that opens it. */
  opening: string;
}
